"""The control room. Its live parts are fetched again every few seconds."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.pages.events.access import for_referees
from frontend.pages.organize.control.situation import situation_of
from tournaments.events.decisions.history import undoable
from tournaments.events.models import Decision, EntryPlayer, Event, RefereeCall, TableMatch
from tournaments.events.reads.control_room import ControlRoom
from tournaments.events.reads.entrants import away_entries
from tournaments.events.reads.held_draws import held_draw
from tournaments.events.reads.lineups import read_lineups
from tournaments.events.reads.name_search import NameSearch
from tournaments.events.reads.view import EventView
from tournaments.events.rights import may_organize
from tournaments.events.wording import LINE_LENGTH
from tournaments.players.models import Player

MOST_FOUND = 12
TABLES_A_PAGE = 48


@dataclass(frozen=True, slots=True)
class CallRow:
    call: RefereeCall
    name: str
    played: TableMatch | None


@require_safe
@for_referees
def control_room(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    # It shows no standings, and reads what the staff change live, so it never waits for the view.
    view, held, search = EventView(event), held_draw(event), NameSearch(request.GET.get("q", ""))
    room = ControlRoom(view)
    page = room.rows(search).page(TABLES_A_PAGE, request.GET.get("page"))
    # Without a search, the list is of those who will miss the next draw unless they come back.
    listed = search.entries_in(event) if search else away_entries(view) if event.is_running else []
    sanctions = list(event.sanctions.filter(revoked_at=None))
    teams = read_lineups(event, {*listed[:MOST_FOUND], *(one.entry_id for one in sanctions)})
    shown = (teams[entry] for entry in listed[:MOST_FOUND] if entry in teams)
    context = {
        "event": event,
        "is_organizer": may_organize(actor, event),
        "calls": _open_calls(event),
        "situation": situation_of(view, room, held),
        "pause": view.pause,
        "held": held,
        "early_finish": _early_finish(view),
        "has_rounds_to_add": event.status == Event.Status.FINISHED
        and view.progress(view.current).takes_more_rounds,
        "search": search,
        "entrants": [(team, view.status_of(team)) for team in shown if not team.entry.is_waiting],
        "more_entrants": len(listed[MOST_FOUND:]),
        "page": page,
        "needing": room.needing_attention,
        "awaits_latecomers": room.awaiting_latecomers,
        "announcements": event.announcements.all(),
        "sanctions": [(one, teams[one.entry_id].name) for one in sanctions],
        "line_length": LINE_LENGTH,
    }
    return render(request, "control/room.html", context)


def _early_finish(view: EventView) -> Decision | None:
    if not view.current.is_stopped:
        return None
    return undoable(view.event).filter(kind=Decision.Kind.FINISH).last()


def _open_calls(event: Event) -> list[CallRow]:
    """The oldest first, so that one keeps its place when a referee takes it."""
    calls = list(event.calls.filter(closed_at=None).select_related("player", "referee"))
    members = EntryPlayer.objects.filter(event=event, player__in=[one.player for one in calls])
    names = dict(members.values_list("player", "name"))
    opened = TableMatch.objects.filter(match__in=[one.match_id for one in calls if one.match_id])
    matches = {one.match_id: one for one in opened.select_related("match", "table__round__stage")}
    return [
        CallRow(
            call, names.get(call.player_id) or call.player.name, matches.get(call.match_id or "")
        )
        for call in calls
    ]
