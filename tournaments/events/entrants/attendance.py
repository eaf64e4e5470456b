"""What an event's staff record of who is here. Each service returns those whom it changed."""

from collections.abc import Collection

from games.refusal import Refusal
from tournaments import clock
from tournaments.events import audit
from tournaments.events.changes import changing, make_due, require_not_over, require_yet_to_start
from tournaments.events.entrants.entry_invitations import needs_invitation
from tournaments.events.entrants.leaving import is_seeded, take_out
from tournaments.events.entrants.registration import GONE, free_places
from tournaments.events.entrants.roster import Lineup
from tournaments.events.entrants.selection import chosen_teams, inform, players_of
from tournaments.events.models import Entry, Event
from tournaments.events.news import News
from tournaments.events.organizations.bans import require_not_banned
from tournaments.events.organizations.roles import (
    ORGANIZING_ROLES,
    require_organizer,
    require_referee,
)
from tournaments.events.record import Record
from tournaments.events.results import own_tables
from tournaments.events.running import reminders
from tournaments.formats.facts import Status
from tournaments.messages import Wording
from tournaments.players.models import Player

_CHECKED_IN = Wording("entry.checked-in", "You are checked in for {event}.")
_CHECKED_OUT = Wording("entry.checked-out", "You are no longer checked in for {event}.")
_WITHDRAWN = Wording("entry.withdrawn", "An organizer has withdrawn you from {event}.")
_BACK = Wording("entry.reinstated", "You are back in the draws of {event}.")


def check_in_entries(actor: Player, event_id: str, entry_ids: Collection[int]) -> list[Lineup]:
    """Staff need not wait for check-in to open."""
    with changing(event_id) as event:
        require_referee(actor, event)
        require_yet_to_start(event)
        teams = [team for team in chosen_teams(event, entry_ids) if not team.is_checked_in]
        if teams:
            Entry.objects.filter(pk__in=[team.id for team in teams]).update(
                checked_in_at=clock.now()
            )
            audit.record(
                actor, event, "entry-checked-in", "Checked in {who}.", who=players_of(teams)
            )
            inform(event, teams, News("event-entry", _CHECKED_IN(event=event.name)))
        return teams


def undo_check_in(actor: Player, event_id: str, entry_ids: Collection[int]) -> list[Lineup]:
    with changing(event_id) as event:
        require_referee(actor, event)
        require_yet_to_start(event)
        teams = [team for team in chosen_teams(event, entry_ids) if team.entry.checked_in_at]
        if teams:
            Entry.objects.filter(pk__in=[team.id for team in teams]).update(checked_in_at=None)
            text = "Undid the check-in of {who}."
            audit.record(actor, event, "entry-checked-out", text, who=players_of(teams))
            undone = News("event-entry", _CHECKED_OUT(event=event.name))
            call = reminders.call_to_check_in(event)
            inform(event, teams, call if event.is_checking_in else undone)
        return teams


def withdraw_entries(actor: Player, event_id: str, entry_ids: Collection[int]) -> list[Lineup]:
    """As if they had withdrawn themselves, so they can come back unless they are banned."""
    with changing(event_id) as event:
        require_organizer(actor, event)
        require_not_over(event)
        teams = [team for team in chosen_teams(event, entry_ids) if team.entry.status not in GONE]
        own_tables.note_removal(actor, event, {team.id for team in teams}, ORGANIZING_ROLES)
        take_out(event, teams, by=actor)
        for team in teams:
            text, is_public = "Withdrew {who}.", is_seeded(event, team.entry)
            audit.record(
                actor, event, "entry-withdrawn", text, who=team.players, is_public=is_public
            )
        word = _WITHDRAWN(event=event.name)
        inform(event, teams, News("event-entry", word, by_mail=True))
        return teams


def mark_present(actor: Player, event_id: str, entry_ids: Collection[int]) -> list[Lineup]:
    """Says "I'm here" for those who missed a table or paused, which is checking them in again."""
    with changing(event_id) as event:
        require_referee(actor, event)
        return _put_back(actor, event, entry_ids, Status.AWAY)


def reinstate_entries(actor: Player, event_id: str, entry_ids: Collection[int]) -> list[Lineup]:
    with changing(event_id) as event:
        require_organizer(actor, event)
        return _put_back(actor, event, entry_ids, Status.WITHDRAWN)


def left_by_choice(entry: Entry, asker: Player) -> Player | None:
    """The account that withdrew the entry, if the asker cannot take that back for them."""
    leaver = entry.withdrawn_by
    if leaver and needs_invitation(leaver, asker) and entry.members.filter(player=leaver).exists():
        return leaver
    return None


def bring_back(event: Event, entry: Entry, asker: Player) -> None:
    """The caller holds the lock."""
    if leaver := left_by_choice(entry, asker):
        message = f"{leaver} chose to withdraw. Only they can come back, on the event's page."
        raise Refusal("withdrew_themself", message)
    if entry.status == Status.WITHDRAWN and free_places(event) < 1:
        raise Refusal("event_full", "Someone else has taken the place, and the event is full.")
    entry.status, entry.back_at, entry.withdrawn_by = Status.PRESENT, clock.now(), None
    entry.save(update_fields=["status", "back_at", "withdrawn_by"])
    make_due(event.pk)


def _put_back(
    actor: Player, event: Event, entry_ids: Collection[int], status: Status
) -> list[Lineup]:
    require_not_over(event)
    chosen, record = chosen_teams(event, entry_ids), Record(event)
    whole = (team for team in chosen if team.headcount == len(team.players))
    teams = [team for team in whole if record.status_of(team) is status]
    require_not_banned(event, players_of(teams))
    for team in teams:
        bring_back(event, team.entry, actor)
        text = "Put {who} back into the draws."
        audit.record(actor, event, "entry-reinstated", text, who=team.players, is_public=True)
    inform(event, teams, News("event-entry", _BACK(event=event.name)))
    return teams
