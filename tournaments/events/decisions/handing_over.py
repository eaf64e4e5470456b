"""Gives one player's place in an entry to another. Whoever writes holds the event's lock."""

from games.refusal import Refusal
from tournaments.events.decisions import striking_off
from tournaments.events.entries import entry_invitations, names
from tournaments.events.entries.roster import add_members, remove_unseeded
from tournaments.events.entries.selection import find_account, inform, names_an_account
from tournaments.events.models import EntryInvitation, Event
from tournaments.events.reads.lineups import Lineup, entry_of
from tournaments.formats.facts import Status
from tournaments.messages import Wording
from tournaments.players.models import Player
from tournaments.players.names import clean_name

SUBSTITUTED = "Substituted {substitute} for {who}."
"""For the log."""

_REPLACED = Wording("entry.replaced", "A substitute has taken your place in {event}.")
_SUBSTITUTING = Wording("entry.substituting", "You have a place in {event}, as a substitute.")
_NEW_PARTNER = Wording("entry.new-partner", "You have a new partner in {event}.")


def require_place(team: Lineup) -> None:
    if team.entry.status == Status.DISQUALIFIED:
        raise Refusal("disqualified", "Nobody can take over from a disqualified entrant.")
    if team.entry.is_waiting:
        raise Refusal("no_place", f"{team.name} has no place to hand over. Add the other instead.")


def require_no_place(event: Event, substitute: Player) -> None:
    if (own := entry_of(substitute, event)) and not own.is_waiting:
        raise Refusal("already_entered", f"{substitute} has a place in this event already.")


def waiting_as(event: Event, who: str) -> Player | None:
    member = names.member_called(event, clean_name(who), entry__is_waiting=True)
    return member.as_entered() if member else None


def suppose_substitute(event: Event, who: str) -> Player:
    """Whom an organizer means. A new guest is not stored."""
    if waiting := waiting_as(event, who):
        return waiting
    if names_an_account(who):
        return find_account(event, who)
    return Player(name=names.require_free(event, who))


def hand_over(event: Event, team: Lineup, player: Player, substitute: Player) -> None:
    """Matches and ratings hang on seats, so they stay with whoever played."""
    remove_unseeded(event, [substitute])
    team.entry.members.filter(player=player).delete()
    add_members(event, [(team.entry, team.players.index(player) + 1, substitute)])
    if not substitute.is_guest:  # The organizer's choice is not a guest's acceptance.
        entry_invitations.use_up(event, substitute)
    others_asked = entry_invitations.invitations_to(event).filter(replaces=player)
    entry_invitations.close(event, list(others_asked), EntryInvitation.Status.WITHDRAWN)
    striking_off.review(event, team.id)


def tell_of_substitute(event: Event, team: Lineup, player: Player, substitute: Player) -> None:
    partners = tuple(one for one in team.players if one not in (player, substitute))
    words = {(player,): _REPLACED, (substitute,): _SUBSTITUTING, partners: _NEW_PARTNER}
    for told, word in words.items():
        inform(event, [Lineup(team.entry, told)], word(event=event.name), by_mail=True)
