"""Joining by an event's short code, and the screen that shows it to a room."""

import secrets

from django import forms
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from frontend.held_codes import held_codes, hold_code
from frontend.join_codes import PROBLEMS, look_up, note_known
from frontend.pages.events.access import for_referees
from frontend.pages.events.overview import Overview
from frontend.pages.events.registration import registration_for
from frontend.visitors import current_player, player_or_new_guest
from games.refusal import Refusal
from tournaments.events.actions.entrants import entering
from tournaments.events.actions.entrants.join_codes import read_code
from tournaments.events.entries import names
from tournaments.events.models import Event
from tournaments.events.reads.lineups import read_lineups
from tournaments.formats.facts import GONE
from tournaments.players.guests import is_made_up
from tournaments.players.models import NAME_LENGTH, Player

NAMES_ON_SCREEN = 60
_GUESSER = "join_code_guesser"


class NicknameForm(forms.Form):
    name = forms.CharField(
        label="Your nickname",
        max_length=NAME_LENGTH,
        help_text="Everyone at the event will see it.",
        widget=forms.TextInput({"autocomplete": "nickname", "autofocus": True}),
    )


@require_safe
def ask_for_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code")
    if typed is None:
        return render(request, "entrants/code.html")
    if code := read_code(typed):
        return redirect("join-by-code", code)
    return _ask_again(request, typed, "bad_code")


@require_http_methods(["GET", "HEAD", "POST"])
def join_by_code(request: HttpRequest, code: str) -> HttpResponse:
    event = _look_up(request, read_code(code))
    if isinstance(event, str):
        return _ask_again(request, code, event)
    hold_code(request, event)
    me = current_player(request)
    page = Overview(event, me, {})
    registration = registration_for(page)
    if not registration.join:
        return redirect(event)  # Its page says that they are in, or why they cannot be.
    chosen = me.name if me and not is_made_up(me.name) else ""
    form = NicknameForm(request.POST or None, initial={"name": chosen})
    has_account, problem = request.user.is_authenticated, ""
    if request.method == "POST" and not page.needs_account and (has_account or form.is_valid()):
        try:
            _join(request, event, None if has_account else form.cleaned_data["name"])
            return redirect(event)
        except Refusal as refusal:
            problem = refusal.message
    context = {
        "event": event,
        "page": page,
        "registration": registration,
        "form": form,
        "problem": problem,
    }
    return render(request, "entrants/join.html", context)


@require_safe
@for_referees
def join_screen(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    """A name that awaits approval is not put before the room."""
    note_known(request, event)
    entries, has_place = event.entries.exclude(status__in=GONE), Q(is_waiting=False)
    newest = entries.filter(has_place).order_by("-pk").values_list("pk", flat=True)
    teams = read_lineups(event, newest[:NAMES_ON_SCREEN]).values()
    counts = entries.aggregate(
        placed=Count("pk", filter=has_place),
        waiting=Count("pk", filter=Q(is_waiting=True, is_pending=False)),
        pending=Count("pk", filter=Q(is_pending=True)),
    )
    context = {"event": event, "newest": list(teams)[::-1], **counts}
    return render(request, "entrants/screen.html", context)


def _look_up(request: HttpRequest, code: str) -> Event | str:
    browser = request.session.get(_GUESSER) or secrets.token_hex(16)
    found = look_up(request, code, guesser=browser)
    if found == "unknown_code":
        request.session[_GUESSER] = browser
    return found


def _ask_again(request: HttpRequest, typed: str, problem: str) -> HttpResponse:
    message, status = PROBLEMS[problem]
    context = {"typed": typed, "problem": message}
    return render(request, "entrants/code.html", context, status=status)


def _join(request: HttpRequest, event: Event, nickname: str | None) -> None:
    player = player_or_new_guest(request)
    entering.join_event(player, event.pk, codes=held_codes(request), name=nickname)
    names.keep_if_public(event, player, nickname)
