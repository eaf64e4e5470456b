"""Finding a match to play or to watch."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from frontend.option_fields import chosen_options
from frontend.pages.play.table_form import TableForm
from frontend.throttling import count_bot_table
from frontend.visitors import current_player, player_or_new_guest
from games.contract import Game
from games.refusal import Refusal
from games.registry import all_games
from tournaments.matches import listings, lobby
from tournaments.matches.referee.deadlines import IDLE_LIMIT_MS, NO_SHOW_MS
from tournaments.players.accounts import rename_player
from tournaments.players.guests import is_nameless

_NOT_IN_LOBBY = "You gave no name, so this table is not in the lobby. Send its link to a friend."


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = {
        "games": all_games(),
        "open_tables": listings.open_tables()[:8],
        "being_played": listings.being_played()[:5],
    }
    return render(request, "lobby/home.html", context)


@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    context = {
        "being_played": listings.being_played()[:30],
        "finished": listings.lately_finished()[:15],
    }
    return render(request, "lobby/watch.html", context)


@require_safe
def rules(request: HttpRequest, game: Game[Any]) -> HttpResponse:
    limits = {"no_show_minutes": NO_SHOW_MS // 60_000, "idle_minutes": IDLE_LIMIT_MS // 60_000}
    return render(request, f"rules/{game.key}.html", {"game": game, **limits})


@require_POST
def play_bot(request: HttpRequest, game: Game[Any]) -> HttpResponse:
    seats = ["me"] + [f"bot:{request.POST.get('level', 'easy')}"] * (game.min_seats - 1)
    count_bot_table(request)
    player = player_or_new_guest(request)
    # A guest is in the lists only by asking for it, on the form below.
    return redirect(lobby.open_casual_table(player, game, seats, {}, listed=not player.is_guest))


@require_POST
def practise(request: HttpRequest, game: Game[Any]) -> HttpResponse:
    return redirect(lobby.open_practice(player_or_new_guest(request), game))


def new_table(request: HttpRequest, game: Game[Any]) -> HttpResponse:
    form = TableForm(game, request.POST or None, ask_name=is_nameless(current_player(request)))
    if form.is_valid():
        chosen = form.cleaned_data
        try:
            options = game.settle_options(len(form.seats), chosen_options(chosen))
            if any(seat.startswith("bot:") for seat in form.seats):
                count_bot_table(request)
            host = player_or_new_guest(request, chosen.get("name") or None)
            if chosen.get("name") and is_nameless(host):
                rename_player(host, chosen["name"])
            listed = chosen["audience"] == "lobby"
            match = lobby.open_casual_table(host, game, form.seats, options, listed=listed)
            if listed and not match.listed:
                messages.info(request, _NOT_IN_LOBBY)
            return redirect(match)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    return render(request, "lobby/new_table.html", {"game": game, "form": form})
