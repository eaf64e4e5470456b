"""What players and spectators see of events, and their buttons."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.calendars import event_calendar
from frontend.downloads import download
from frontend.held_codes import held_codes
from frontend.pages.events.access import find_event
from frontend.pages.events.banner import banner_for
from frontend.pages.events.entrant_list import EntrantList
from frontend.pages.events.following import Following
from frontend.pages.events.overview import Overview
from frontend.pages.events.own_bots import own_bots
from frontend.refusals import View
from frontend.visitors import current_player, player_or_new_guest
from games.refusal import Refusal
from tournaments.events.actions.entrants import entering
from tournaments.events.decisions.withdrawals import what_leaving_does
from tournaments.events.entries import left_out, names
from tournaments.events.reads import listings
from tournaments.events.reads.lineups import lineup_of
from tournaments.organizations.roles import ORGANIZING_ROLES, STAFF_ROLES, role_of
from tournaments.players.guests import is_nameless
from tournaments.players.models import Player
from tournaments.players.names import clean_name


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    me = current_player(request)
    context = {
        "soon": listings.starting_soon(me)[:100],
        "running": listings.running(me)[:100],
        "cancelled": listings.lately_cancelled(me)[:20],
        "finished": listings.finished(me)[:20],
    }
    return render(request, "events/index.html", context)


@require_safe
def event_page(request: HttpRequest, event_id: str) -> HttpResponse:
    event, me = find_event(request, event_id), current_player(request)
    page = Overview(event, me, request.GET)
    if request.GET.get("view", "overview") == "overview":
        page.read_as_entrant()
    role = role_of(me, event.organization_id)
    context = {
        "event": event,
        "page": page,
        "following": Following(page, request.GET.dict()),
        "entrants": None if event.started_at else EntrantList(page, request.GET.get("page")),
        "banner": banner_for(page),
        "left_out": "" if page.mine else left_out.reason_for(me, event),
        "own_bots": own_bots(page),
        "is_organizer": role in ORGANIZING_ROLES,
        "is_staff": role in STAFF_ROLES,
    }
    return render(request, "events/event.html", context)


@require_POST
def join(request: HttpRequest, event_id: str) -> HttpResponse:
    event = find_event(request, event_id)
    typed = request.POST.get("name") if is_nameless(current_player(request)) else None
    name = clean_name(typed) if typed else None
    player, invitation = player_or_new_guest(request), request.POST.get("invitation", "")
    entering.join_event(player, event.pk, invitation, codes=held_codes(request), name=name)
    names.keep_if_public(event, player, name)
    return redirect(event)


@require_http_methods(["GET", "HEAD", "POST"])
def withdraw(request: HttpRequest, event_id: str) -> HttpResponse:
    event = find_event(request, event_id)
    if request.method == "POST":
        entering.withdraw_from_event(entrant(request), event.pk)
    elif not event.is_over:
        me = current_player(request)
        team = lineup_of(me, event) if me else None
        context = {"event": event, "consequences": what_leaving_does(event, team) if team else []}
        return render(request, "events/withdraw.html", context)
    return redirect(event)


def entrant(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    raise Refusal("not_entered", "You are not in this event. If you have an account, sign in.")


def entrant_button(action: Callable[[Player, str], object]) -> View:
    @require_POST
    def view(request: HttpRequest, event_id: str) -> HttpResponse:
        event = find_event(request, event_id)
        action(entrant(request), event.pk)
        return redirect(event)

    return view


@require_safe
def calendar(request: HttpRequest, event_id: str) -> HttpResponse:
    return event_calendar.download(find_event(request, event_id))


@require_safe
def export(request: HttpRequest, event_id: str, file: str) -> HttpResponse:
    return download(request, find_event(request, event_id), file)
