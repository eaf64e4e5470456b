"""The control room. Its script fetches the page again every few seconds and patches it."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.pages.events.access import for_referees
from frontend.pages.events.snapshots import snapshot_of
from frontend.pages.organize.control.situation import situation_of
from frontend.pages.organize.control.table_rows import table_rows
from tournaments.events.decisions.history import undoable
from tournaments.events.decisions.length import round_range
from tournaments.events.models import Decision, Event, RefereeCall, TableMatch
from tournaments.events.reads.held_draws import held_draw
from tournaments.events.reads.name_search import NameSearch
from tournaments.events.reads.record import Record
from tournaments.events.rights import may_organize
from tournaments.events.wording import LINE_LENGTH
from tournaments.formats.facts import Status
from tournaments.players.models import Player
from tournaments.players.names import unaccented

MOST_FOUND = 12


@dataclass(frozen=True, slots=True)
class CallRow:
    call: RefereeCall
    name: str
    played: TableMatch | None


@require_safe
@never_cache
@for_referees
def control_room(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    record, held = snapshot_of(event.pk).record, held_draw(event)
    calls = _open_calls(record)
    rows = table_rows(record, {row.call.match_id for row in calls})
    search = NameSearch(request.GET.get("q", ""))
    found = [team for team in record.roster.values() if search and search.finds(team.name)]
    found.sort(key=lambda team: unaccented(team.name))
    away = [team for team in record.roster.values() if record.status_of(team) is Status.AWAY]
    # Without a search, the list is of those who will miss the next draw unless they come back.
    listed = found if search else away if record.event.is_running else []
    context = {
        "event": record.event,
        "is_organizer": may_organize(actor, event),
        "calls": calls,
        "situation": situation_of(record, rows, held),
        "pause": record.pause,
        "held": held,
        "early_finish": _early_finish(record),
        "has_rounds_to_add": _has_rounds_to_add(record),
        "search": search,
        "entrants": [(team, record.status_of(team)) for team in listed[:MOST_FOUND]],
        "more_entrants": len(listed[MOST_FOUND:]),
        "rows": [row for row in rows if search.finds_at(record, row.table)],
        "needing": sum(row.needs_attention for row in rows),
        "awaits_latecomers": any(row.awaits_latecomers for row in rows),
        "announcements": event.announcements.all(),
        "sanctions": [(one, record.names.get(one.entry_id)) for one in record.sanctions],
        "line_length": LINE_LENGTH,
    }
    return render(request, "control/room.html", context)


def _early_finish(record: Record) -> Decision | None:
    if not record.current.is_stopped:
        return None
    return undoable(record.event).filter(kind=Decision.Kind.FINISH).last()


def _has_rounds_to_add(record: Record) -> bool:
    is_finished = record.event.status == Event.Status.FINISHED
    return is_finished and len(round_range(record, record.current)) > 1


def _open_calls(record: Record) -> list[CallRow]:
    """The oldest first, so that one keeps its place when a referee takes it."""
    names = {player.pk: player.name for team in record.roster.values() for player in team.players}
    matches = {one.match_id: one for at_table in record.matches.values() for one in at_table}
    return [
        CallRow(call, names.get(call.player_id, call.player.name), matches.get(call.match_id or ""))
        for call in record.event.calls.filter(closed_at=None).select_related("player", "referee")
    ]
