"""An organizer's changes to one player of an entry: their name, or who they are."""

from games.refusal import Refusal
from tournaments.events.actions.entrants.admissions import identify
from tournaments.events.changes import require_not_over
from tournaments.events.decisions import handing_over
from tournaments.events.decisions.deciding import NO_PREVIEW, Consent, carry_out
from tournaments.events.decisions.leaving import is_seeded
from tournaments.events.decisions.substitutions import Substitution
from tournaments.events.entries import entry_invitations, names
from tournaments.events.entries.entry_invitations import needs_invitation
from tournaments.events.entries.roster import require_unseated
from tournaments.events.entries.selection import chosen_player, inform
from tournaments.events.models import EntryInvitation, Event
from tournaments.events.reads.lineups import Lineup, entry_of
from tournaments.events.staff_actions import organizer_action
from tournaments.messages import Person, Wording
from tournaments.organizations import audit
from tournaments.players.models import Player

_RENAMED = Wording("entry.renamed", "In {event} you are now called {who}.")


@organizer_action
def rename_entrant(actor: Player, event: Event, player_id: int, name: str) -> None:
    """In this event and its matches, also once it is over. Their own name is theirs to change."""
    team, player = chosen_player(event, player_id)
    if player.is_house_bot or player.deleted_at:
        raise Refusal("not_a_person", "A house bot or a deleted account cannot be renamed.")
    name = names.require_free(event, name, besides=player)
    if name == player.name:
        return
    names.rename(event, player.pk, name)
    # Neither name is logged, since the log cannot forget one when its account is deleted.
    audit.record(actor, event, "entry-renamed", "Renamed {who}.", who=player)
    word = _RENAMED(event=event.name, who=Person(player.pk, event.pk))
    inform(event, [Lineup(team.entry, (player,))], word, "event-renamed", is_aside=True)


@organizer_action
def substitute_player(
    actor: Player, event: Event, player_id: int, who: str, consent: Consent = NO_PREVIEW
) -> Player | EntryInvitation:
    """The substitute takes over the entry, with its seed and points, from its next match on.

    `who` is the name of someone who waits for a place, or as for `admissions.identify`. An
    account that has not asked for a place is invited, and takes over when it accepts.
    """
    require_not_over(event)
    team, player = chosen_player(event, player_id)
    handing_over.require_place(team)
    substitute = handing_over.waiting_as(event, who) or identify(event, who)
    handing_over.require_no_place(event, substitute)
    if entry_of(substitute, event) is None and needs_invitation(substitute, actor):
        require_unseated(event, {substitute.pk: team.id})
        return entry_invitations.invite(actor, event, substitute, replaces=player)
    put_in(actor, event, team, Substitution(player.pk, who, substitute), consent)
    return substitute


def put_in(
    actor: Player, event: Event, team: Lineup, change: Substitution, consent: Consent = NO_PREVIEW
) -> None:
    """Before the start it is only a change to the list. The caller holds the lock."""
    if is_seeded(event, team.entry):
        carry_out(actor, event, change, consent)
        return
    (player,) = (one for one in team.players if one.pk == change.player_id)
    substitute = change.substitute
    assert substitute, "Only a preview does without."
    handing_over.require_place(team)
    handing_over.hand_over(event, team, player, substitute)
    text = handing_over.SUBSTITUTED
    audit.record(actor, event, "entry-substituted", text, who=player, substitute=substitute)
    handing_over.tell_of_substitute(event, team, player, substitute)
