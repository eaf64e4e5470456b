"""A table: the page on which it is played, and the buttons around the board."""

from typing import Any

from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from frontend.pages.events.access import find_event, sees
from frontend.pages.play.table_seating import offer_to, seating_for, teams_at
from frontend.throttling import count_bot_table
from frontend.visitors import current_player, player_or_new_guest
from games.bots import LEVELS
from games.refusal import Refusal
from tournaments.core.precompiled import precompiled
from tournaments.events.models import EntryPlayer
from tournaments.matches import hosting, lobby, rematches
from tournaments.matches.models import Match, Seat
from tournaments.matches.placings import placings
from tournaments.matches.reactions import REACTIONS
from tournaments.matches.referee.state import Kind, Status
from tournaments.notices.outbox import mark_seen
from tournaments.players.models import Player

_CHOICES = {"reactions": REACTIONS, "levels": LEVELS}


@precompiled
def _matches(match_id: str) -> QuerySet[Match]:
    return Match.objects.filter(pk=match_id).select_related("at_table__table__round__stage__event")


def find_match(match_id: str) -> Match:
    for match in _matches(match_id):
        seats = Prefetch("seats", Seat.objects.select_related("player"))
        prefetch_related_objects([match], seats, *(["results"] if match.revision else []))
        return match
    raise Http404


def table_context(request: HttpRequest, match: Match) -> dict[str, Any]:
    me, seats = current_player(request), list(match.seats.all())
    result = match.result if match.revision else None
    at_table = getattr(match, "at_table", None) if match.kind == Kind.EVENT else None
    event = at_table.table.round.stage.event if at_table else None
    mine = next((seat for seat in seats if me and seat.player_id == me.pk), None)
    placed = placings(result, match.sides, seats) if result else []
    placed.sort(key=lambda one: one.side.place or len(seats) + 1)
    my_placing = next((one for one in placed if mine and one.has_seat(mine.number)), None)
    first = [one.side for one in placed if one.side.place == 1]
    return {
        "match": match,
        "game": match.rules,
        "at_table": at_table,
        "of_event": event if event and sees(request, event) else None,
        "is_competitive": Kind(match.kind).is_competitive,
        "has_teams": len(match.sides) < len(seats),
        "my_seat": mine,
        "offer": offer_to(mine, match) if mine and result else None,
        "result": result,
        "placings": placed,
        "deciders": {one.decided_by for one in placed},
        "my_placing": my_placing,
        "my_place": my_placing.side.place if my_placing else None,
        "winners": [seat.sitter for side in first for seat in side.seats],
        "is_win_shared": len(first) > 1,
    }


@require_safe
def table(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find_match(match_id)
    if match.is_over_the_board:
        return redirect("result-report", match.at_table.table.round.stage.event_id, match.pk)
    context = table_context(request, match)
    if context["my_seat"]:
        mark_seen([context["my_seat"].player_id], path=match.get_absolute_url())
    if match.status == Status.WAITING and not context["is_competitive"]:
        context["seating"] = seating_for(current_player(request), match)
        context["teams"] = teams_at(match) if context["has_teams"] else []
    return render(request, "matches/table.html", context | _CHOICES)


@require_safe
def next_table(request: HttpRequest, event_id: str) -> HttpResponse:
    """An entrant's table before there is a match, which `js/next-table.js` fetches and fills in."""
    event, me = find_event(request, event_id), current_player(request)
    names = EntryPlayer.objects.filter(event=event, player=me).values_list("name", flat=True)
    if not me or "X-Refresh" not in request.headers or (name := names.first()) is None:
        return redirect(event)
    match = Match(
        kind=Kind.EVENT, options=event.rules.settle_options(event.rules.max_seats, event.options)
    )
    context = {
        "match": match,
        "here": match.get_absolute_url(),
        "game": event.rules,
        "of_event": event,
        "is_competitive": True,
        "has_teams": event.team_size > 1,
        "my_seat": Seat(player=me, alias=name),
        "fits": event.facts_of_tables,
        "messages": (),  # They are left for a page that is looked at now.
    }
    return render(request, "matches/table.html", context | _CHOICES)


@require_safe
def result(request: HttpRequest, match_id: str) -> HttpResponse:
    """The replay's page asks only for the offer of a rematch."""
    part = "rematch_in_replay" if request.GET.get("only") == "rematch" else "result"
    return render(request, f"matches/{part}.html", table_context(request, find_match(match_id)))


@require_POST
def join(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find_match(match_id)
    typed = request.POST.get("name") or None
    player = player_or_new_guest(request, typed)
    team = next(iter(_numbers_in(request, "team")), None)
    lobby.join_table(player, match.pk, typed if player.is_guest else None, team)
    return redirect(match)


@require_POST
def fill(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find_match(match_id)
    level, replacing = request.POST.get("level", "easy"), _numbers_in(request, "replace")
    count_bot_table(request)
    hosting.fill_with_bots(_known_player(request), match, level, replacing)
    return redirect(match)


@require_POST
def reopen(request: HttpRequest, match_id: str) -> HttpResponse:
    match, named = find_match(match_id), _numbers_in(request, "player")
    if len(named) != 1:
        raise Refusal("malformed", "Choose one seat to reopen.")
    hosting.reopen_seat(_known_player(request), match, named[0])
    return redirect(match)


@require_POST
def rematch(request: HttpRequest, match_id: str) -> HttpResponse:
    count_bot_table(request)
    return redirect(rematches.open_rematch(_known_player(request), find_match(match_id).pk))


@require_POST
def decline_rematch(request: HttpRequest, match_id: str) -> HttpResponse:
    rematches.decline_rematch(_known_player(request), find_match(match_id).pk)
    return redirect("match-replay", match_id) if "stay" in request.POST else redirect("home")


def _numbers_in(request: HttpRequest, field: str) -> list[int]:
    words = request.POST.get(field, "").split()
    if not all(word.isdecimal() and len(word) < 18 for word in words):
        raise Refusal(
            "malformed", "That is not a player at this table, or one of its teams. Reload the page."
        )
    return [int(word) for word in words]


def _known_player(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    raise Refusal("not_seated", "You have no seat at this table. If you have an account, sign in.")
