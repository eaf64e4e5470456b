"""What an event's staff record of who is here. Each service returns those whom it changed."""

from collections.abc import Collection

from tournaments.core import clock
from tournaments.events.changes import require_not_over, require_yet_to_start
from tournaments.events.decisions.deciding import NO_PREVIEW, Consent, decide
from tournaments.events.decisions.leaving import is_seeded
from tournaments.events.decisions.reinstatements import Reinstatement
from tournaments.events.decisions.returning import BACK, bring_back
from tournaments.events.decisions.withdrawals import WITHDRAWN, Withdrawal, take_out
from tournaments.events.driver import reminders
from tournaments.events.entries.selection import chosen_teams, inform, players_of
from tournaments.events.models import Entry, Event
from tournaments.events.news import tell_all
from tournaments.events.reads.bans import require_not_banned
from tournaments.events.reads.excerpt import Excerpt
from tournaments.events.reads.lineups import Lineup
from tournaments.events.staff_actions import organizer_action, referee_action
from tournaments.formats.facts import Status
from tournaments.messages import Wording
from tournaments.organizations import audit
from tournaments.players.models import Player

_CHECKED_IN = Wording("entry.checked-in", "You are checked in for {event}.")
_CHECKED_OUT = Wording("entry.checked-out", "You are no longer checked in for {event}.")


@referee_action
def check_in_entries(actor: Player, event: Event, entry_ids: Collection[int]) -> list[Lineup]:
    """Checks entrants in.

    Staff need not wait for check-in to open.
    """
    require_yet_to_start(event)
    teams = [team for team in chosen_teams(event, entry_ids) if not team.is_checked_in]
    if teams:
        Entry.objects.filter(pk__in=[team.id for team in teams]).update(checked_in_at=clock.now())
        audit.record(actor, event, "entry-checked-in", "Checked in {who}.", who=players_of(teams))
        inform(event, teams, _CHECKED_IN(event=event.name))
    return teams


@referee_action
def undo_check_in(actor: Player, event: Event, entry_ids: Collection[int]) -> list[Lineup]:
    """Takes check-ins back."""
    require_yet_to_start(event)
    teams = [team for team in chosen_teams(event, entry_ids) if team.entry.checked_in_at]
    if teams:
        Entry.objects.filter(pk__in=[team.id for team in teams]).update(checked_in_at=None)
        text = "Undid the check-in of {who}."
        audit.record(actor, event, "entry-checked-out", text, who=players_of(teams))
        if event.is_checking_in:
            tell_all(event, teams, reminders.call_to_check_in(event))
        else:
            inform(event, teams, _CHECKED_OUT(event=event.name))
    return teams


@organizer_action
def withdraw_entries(
    actor: Player, event: Event, entry_ids: Collection[int], consent: Consent = NO_PREVIEW
) -> list[Lineup]:
    """Withdraws entrants, or bots.

    It is as if they had withdrawn themselves, so they can come back unless they are banned.
    """
    require_not_over(event)
    teams = [team for team in chosen_teams(event, entry_ids) if not team.is_gone]
    unseeded = [team for team in teams if not is_seeded(event, team.entry)]
    if len(unseeded) < len(teams):
        decide(actor, event.pk, Withdrawal(tuple(sorted(entry_ids))), consent)
    take_out(event, unseeded)
    for team in unseeded:
        audit.record(actor, event, "entry-withdrawn", "Withdrew {who}.", who=team.players)
    inform(event, teams, WITHDRAWN(event=event.name), by_mail=True)
    return teams


@organizer_action
def reinstate_entries(
    actor: Player, event: Event, entry_ids: Collection[int], consent: Consent = NO_PREVIEW
) -> list[Lineup]:
    """Brings back those who were withdrawn."""
    chosen = {team.id: team for team in chosen_teams(event, entry_ids)}
    change = Reinstatement(tuple(sorted(entry_ids)))
    if teams := change.teams(chosen):
        decide(actor, event.pk, change, consent)
    return teams


@referee_action
def mark_present(actor: Player, event: Event, entry_ids: Collection[int]) -> list[Lineup]:
    """Draws those who were away again.

    It says "I'm here" for those who missed a table or paused, which checks them in again.
    """
    require_not_over(event)
    chosen = chosen_teams(event, entry_ids)
    record = Excerpt(event, entries=[team.id for team in chosen])
    whole = (team for team in chosen if team.headcount == len(team.players))
    teams = [team for team in whole if record.status_of(team) is Status.AWAY]
    require_not_banned(event, players_of(teams))
    for team in teams:
        bring_back(event, team.entry, actor)
        text = "Put {who} back into the draws."
        audit.record(actor, event, "entry-reinstated", text, who=team.players, is_public=True)
    inform(event, teams, BACK(event=event.name))
    return teams
