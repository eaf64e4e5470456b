"""The Entrants tab."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.pages.events.access import for_referees
from frontend.pages.organize.buttons import Buttons, Done
from games.bots import LEVELS
from tournaments.events.entries import entry_invitations, left_out
from tournaments.events.models import EntryInvitation, Event
from tournaments.events.reads.bans import bans_for
from tournaments.events.reads.entrants import Registrations
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.name_search import NameSearch
from tournaments.events.rights import may_organize
from tournaments.language import counted
from tournaments.players.models import Player

ROWS_A_PAGE = 100


@require_safe
@for_referees
def entrants(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    return _show(request, actor, event)


def _show(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    everyone, is_organizer = Registrations(event), may_organize(actor, event)
    search, state = NameSearch(request.GET.get("q", "")), request.GET.get("state", "")
    context = {
        "event": event,
        "everyone": everyone,
        "search": search,
        "state": state,
        "page": everyone.rows(state, search).page(ROWS_A_PAGE, request.GET.get("page")),
        "has_hand_seeds": event.entries.exclude(hand_seed=None).exists,
        "is_organizer": is_organizer,
        "bans": bans_for(event) if is_organizer else (),
        "invitations": entry_invitations.invitations_to(event),
        "left_out": left_out.left_out_of(event),
        "levels": LEVELS,
    }
    return render(request, "entrants/tab.html", context)


button = Buttons(back="event-entrants", again=_show)


def said_of_entries(done: str) -> Done:
    def say(result: list[Lineup], **_: object) -> str:
        if not result:
            return "Nothing needed changing."
        many = counted(len(result), "{n} entrant", "{n} entrants")
        return f"{done} {result[0].name if len(result) == 1 else many}."

    return say


def added(event: Event, result: Lineup | EntryInvitation, **_: object) -> str:
    if isinstance(result, EntryInvitation):
        told = " They will be told when you publish." if event.is_draft else ""
        return f"Invited {result.player}, who is in the event once they accept.{told}"
    if result.entry.is_waiting:
        return f"Added {result.name} to the waitlist."
    return f"Added {result.name}.{' They play from the next draw.' if event.is_running else ''}"


def filled(event: Event, result: int, **_: object) -> str:
    if event.team_size > 1:
        return counted(result, "Added {n} bot team.", "Added {n} bot teams.")
    return counted(result, "Added {n} bot.", "Added {n} bots.")
