"""Whom an organizer lets in. Their word overrides approval, invitation and rating limits."""

from collections.abc import Collection

from games.refusal import Refusal
from tournaments.events.actions.entrants import claims
from tournaments.events.actions.setup import organizing
from tournaments.events.changes import require_not_over, require_yet_to_start
from tournaments.events.decisions.withdrawals import take_out
from tournaments.events.entries import entry_invitations, left_out, names
from tournaments.events.entries.registration import admit, readmit
from tournaments.events.entries.roster import enter
from tournaments.events.entries.selection import (
    chosen_teams,
    find_account,
    inform,
    names_an_account,
    players_of,
)
from tournaments.events.models import Entry, EntryInvitation, Event
from tournaments.events.placeholders import create_placeholders
from tournaments.events.reads.bans import require_not_banned
from tournaments.events.reads.eligibility import admits_late_entry
from tournaments.events.reads.lineups import Lineup, entry_of, lineup_of, read_lineups
from tournaments.events.reads.outline import Outline
from tournaments.events.staff_actions import organizer_action
from tournaments.messages import Wording
from tournaments.organizations import audit
from tournaments.players.models import Player

_DECLINED = Wording("entry.declined", "The organizers of {event} have declined your entry.")
_READMITTED = Wording("entry.readmitted", "An organizer has let you back into {event}.")
_APPROVED = Wording("entry.approved", "Your entry to {event} is approved. You are in.")
_APPROVED_TO_WAIT = Wording(
    "entry.approved-to-wait", "Your entry to {event} is approved. You are on the waitlist."
)


@organizer_action
def add_entrant(actor: Player, event: Event, who: str) -> Lineup | EntryInvitation:
    """`who` is as for `identify`. Someone else's account or bot is invited instead of entered.

    In a full event they go on the waitlist.
    """
    require_not_over(event)
    if event.is_running and not admits_late_entry(Outline(event)):
        raise Refusal("too_late", "It is too late to add anyone. Substitute them for someone.")
    player = identify(event, who)
    if entry_of(player, event):
        raise Refusal("already_entered", f"{player} is in this event already.")
    if entry_invitations.needs_invitation(player, actor):
        return entry_invitations.invite(actor, event, player)
    admit(event, enter(event, [[player]], is_waiting=True))
    team = lineup_of(player, event)
    assert team is not None
    audit.record(actor, event, "entry-added", "Added {who}.", who=player)
    return team


@organizer_action
def let_back_in(actor: Player, event: Event, player_id: int) -> Lineup:
    """Lets someone who was left out back in, while the format takes late entries.

    They play from the next draw on, and their card works.
    """
    require_not_over(event)
    missed = event.left_out.filter(player=player_id, player__deleted_at=None).first()
    if missed is None:
        raise Refusal("not_left_out", "They are back in already, or were never left out.")
    team = readmit(event, missed)
    text = "Let {who} back in."
    audit.record(actor, event, "entry-readmitted", text, who=team.players, is_public=True)
    inform(event, [team], _READMITTED(event=event.name), by_mail=True)
    return team


def identify(event: Event, who: str) -> Player:
    """An account or a bot account by "@name", or else a new guest, and never a stranger."""
    if not names_an_account(who):
        name = names.require_free(event, who)
        if known := left_out.guest_called(event, name):
            require_not_banned(event, [known])
            return known
        (guest,) = create_placeholders([name])
        claims.issue_claims(event, [guest])
        return guest
    return find_account(event, who)


@organizer_action
def approve_entries(actor: Player, event: Event, entry_ids: Collection[int]) -> list[Lineup]:
    """Lets in those who asked to join.

    They get places, or their turn on the waitlist, in the order in which they asked.
    """
    teams = _pending(event, entry_ids)
    if not teams:
        return []
    Entry.objects.filter(pk__in=[team.id for team in teams]).update(is_pending=False)
    admit(event, [team.entry for team in teams])
    audit.record(actor, event, "entry-approved", "Approved {who}.", who=players_of(teams))
    _tell_of_approval(event, players_of(teams))
    return teams


@organizer_action
def decline_entries(actor: Player, event: Event, entry_ids: Collection[int]) -> list[Lineup]:
    """Turns down those who asked."""
    if teams := _pending(event, entry_ids):
        take_out(event, teams)
        audit.record(actor, event, "entry-declined", "Declined {who}.", who=players_of(teams))
        inform(event, teams, _DECLINED(event=event.name), by_mail=True)
    return teams


@organizer_action
def fill_with_bots(actor: Player, event: Event, level: str, size: int) -> int:
    """Enters house bots until the field has this size."""
    require_yet_to_start(event)
    placed = event.entries.filter(is_waiting=False).count()
    if size <= placed:
        raise Refusal("bad_count", f"The field is {placed} already. Give a larger number.")
    organizing.add_bots(actor, event.pk, level, size - placed)
    return size - placed


def _pending(event: Event, entry_ids: Collection[int]) -> list[Lineup]:
    require_not_over(event)
    return [team for team in chosen_teams(event, entry_ids) if team.entry.is_pending]


def _tell_of_approval(event: Event, players: list[Player]) -> None:
    theirs = event.entries.filter(members__player__in=players).values_list("pk", flat=True)
    teams = read_lineups(event, theirs).values()
    for is_waiting, approved in ((False, _APPROVED), (True, _APPROVED_TO_WAIT)):
        alike = (team for team in teams if team.entry.is_waiting == is_waiting)
        inform(event, alike, approved(event=event.name), by_mail=True, is_aside=True)


@organizer_action
def withdraw_invitation(actor: Player, event: Event, player_id: int) -> None:
    """Takes back an invitation that has no answer yet."""
    theirs = entry_invitations.invitations_to(event).filter(player=player_id)
    invitation = theirs.filter(status=EntryInvitation.Status.OPEN).first()
    if invitation is None:
        raise Refusal("invitation_gone", "That invitation has been answered or withdrawn.")
    entry_invitations.close(event, [invitation], EntryInvitation.Status.WITHDRAWN)
    text = "Withdrew the invitation of {who}."
    audit.record(actor, event, "entry-uninvited", text, who=invitation.player)
