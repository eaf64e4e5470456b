"""The buttons of the control room. Each does one thing, and says what it did."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from frontend.pages.events.access import for_organizers, for_referees
from frontend.refusals import View
from games.refusal import Refusal
from tournaments.events.actions.control import announcements, calls, pacing, pausing
from tournaments.events.actions.entrants import attendance
from tournaments.events.models import Event
from tournaments.events.wording import span
from tournaments.formats.wording import counted
from tournaments.players.models import Player


def _button(gate: Callable[[View], View]) -> Callable[[Callable[..., str]], View]:
    """The page's script asks for the sentence alone, so that the page keeps what is typed in it."""

    def decorate(press: Callable[..., str]) -> View:
        @wraps(press)
        def view(request: HttpRequest, actor: Player, event: Event, **keys: Any) -> HttpResponse:
            try:
                said, is_done = press(request, actor, event, **keys), True
            except Refusal as refusal:
                said, is_done = refusal.message, False
            if not request.accepts("text/html"):
                status = HTTPStatus.OK if is_done else HTTPStatus.CONFLICT
                return JsonResponse({"message": said}, status=status)
            messages.add_message(request, messages.SUCCESS if is_done else messages.ERROR, said)
            return redirect("event-control", event.pk)

        return require_POST(gate(view))

    return decorate


@_button(for_organizers)
def pause_event(request: HttpRequest, actor: Player, event: Event) -> str:
    pausing.pause_event(actor, event.pk, request.POST.get("reason", ""))
    return "The event is paused."


@_button(for_organizers)
def resume_event(request: HttpRequest, actor: Player, event: Event) -> str:
    pausing.resume_event(actor, event.pk)
    return "The event goes on."


@_button(for_referees)
def pause_table(request: HttpRequest, actor: Player, event: Event, match_id: str) -> str:
    pausing.pause_table(actor, event.pk, match_id, request.POST.get("reason", ""))
    return "The table is paused."


@_button(for_referees)
def resume_table(request: HttpRequest, actor: Player, event: Event, match_id: str) -> str:
    pausing.resume_table(actor, event.pk, match_id)
    return "The table\N{RIGHT SINGLE QUOTATION MARK}s own pause is over."


@_button(for_referees)
def extend_no_show(
    request: HttpRequest, actor: Player, event: Event, match_id: str | None = None
) -> str:
    try:
        minutes = int(request.POST.get("minutes", ""))
    except ValueError:
        raise Refusal("bad_minutes", "Give a whole number of minutes.") from None
    tables = pacing.extend_no_show(actor, event.pk, minutes, match_id)
    return f"{counted(tables, 'table')} will wait {span(minutes * 60)} longer."


@_button(for_referees)
def end_break(request: HttpRequest, actor: Player, event: Event) -> str:
    pacing.end_break(actor, event.pk)
    return "The break is over."


@_button(for_referees)
def mark_present(request: HttpRequest, actor: Player, event: Event, entry_id: int) -> str:
    teams = attendance.mark_present(actor, event.pk, [entry_id])
    return f"{teams[0].name} will be in the next draw." if teams else "Nothing needed changing."


@_button(for_referees)
def announce(request: HttpRequest, actor: Player, event: Event) -> str:
    announcements.announce(actor, event.pk, request.POST.get("text", ""))
    return "Announced."


@_button(for_referees)
def remove_announcement(
    request: HttpRequest, actor: Player, event: Event, announcement_id: int
) -> str:
    announcements.remove_announcement(actor, event.pk, announcement_id)
    return "The announcement is taken down."


@_button(for_referees)
def take_call(request: HttpRequest, actor: Player, event: Event, call_id: int) -> str:
    calls.take_call(actor, event.pk, call_id)
    return "The player has been told that you are on it."


@_button(for_referees)
def answer_call(request: HttpRequest, actor: Player, event: Event, call_id: int) -> str:
    calls.answer_call(actor, event.pk, call_id, request.POST.get("answer", ""))
    return "The call is answered."
