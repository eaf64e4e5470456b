"""One player's ratings, trophies, rivals and matches."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from frontend.pages.paging import page_of
from frontend.pages.ranked.players_chart import draw_chart
from frontend.visitors import current_player
from games.registry import get_game
from tournaments.fair_play.publications import shown_trophies
from tournaments.matches.models import Match, Seat
from tournaments.matches.placings import Placing, placings
from tournaments.players.models import Player
from tournaments.ratings import boards, listings
from tournaments.ratings.head_to_head import MOST_MATCHES, Rivalry, rivalries, rivalry_with
from tournaments.ratings.listings import Standing
from tournaments.ratings.models import Rating
from tournaments.visibility import players_shown_to

PAGE_SIZE = 20
CHARTED_MATCHES = 100
SHELF = 12
RIVALS = 5


@require_safe
def profile(request: HttpRequest, player_id: int) -> HttpResponse:
    me = current_player(request)
    player = get_object_or_404(players_shown_to(me), pk=player_id)
    if player.deleted_at:
        return render(request, "players/gone.html", {"player": player}, status=410)
    history = listings.match_history(player, viewer=me)
    other = _met(request.GET.get("with", ""), history)
    listed = listings.shared_with(history, other) if other else history
    page = page_of(request, listed, PAGE_SIZE)
    trophies = Paginator(shown_trophies(player), SHELF)
    rivals = rivalries(player, history, RIVALS)
    listings.name_as_seated(filter(None, [other, *(one.opponent for one in rivals)]), history)
    context = {
        "player": player,
        "cards": [_rating_card(rating) for rating in listings.ratings_of_player(player)],
        "overall_rank": boards.rank_on(boards.overall_board(with_bots=player.is_bot), player),
        "trophies": trophies.get_page(request.GET.get("trophies")),
        "rivalries": rivals,
        "most_matches": MOST_MATCHES,
        "is_capped": history[MOST_MATCHES:].exists(),
        "versus": _versus(me, player) if me and me != player else None,
        "other": other,
        "page": page,
        "history": [history_line(match, player) for match in page],
    }
    return render(request, "players/profile.html", context)


def _met(typed: str, history: QuerySet[Match]) -> Player | None:
    """A guest is named only to those who are shown a match of theirs."""
    is_id = typed.isascii() and typed.isdigit() and len(typed) < 19
    other = Player.objects.filter(pk=int(typed)).first() if is_id else None
    is_unknown = other and other.is_guest and not listings.shared_with(history, other).exists()
    return None if is_unknown else other


def _versus(me: Player, player: Player) -> Rivalry | None:
    shared = listings.shared_with(listings.match_history(me, viewer=me), player)
    return rivalry_with(me, player, shared)


def _rating_card(rating: Rating) -> dict[str, Any]:
    board = boards.pool_board(rating.pool, with_bots=rating.player.is_bot)
    return {
        "game": get_game(rating.pool.game),
        "variant": rating.pool.variant,
        "standing": Standing.of(rating, rating.pool.parameters),
        "rank": boards.rank_on(board, rating.player),
        "chart": draw_chart(listings.latest_rows(rating, CHARTED_MATCHES)),
    }


def history_line(match: Match, player: Player) -> dict[str, Any]:
    seats, result = list(match.seats.all()), match.result
    assert result, "A match that has ended has a result."
    own = next(seat.number for seat in seats if seat.player_id == player.pk)
    side = next(side for side in match.sides if own in side)
    placing: Placing[None] = placings(result, match.sides)[match.sides.index(side)]
    return {
        "match": match,
        "variant": match.rules.variant(match.options),
        "partners": [_as_seated(s) for s in seats if s.player and s.number in set(side) - {own}],
        "opponents": [_as_seated(s) for s in seats if s.player and s.number not in side],
        "placing": placing,
        "has_replay": match.has_replay,
        "row": next(iter(match.ledger_rows.all()), None),
    }


def _as_seated(seat: Seat) -> Player | None:
    """A guest goes by their name at that table: in an event, others know no other."""
    if seat.player and seat.player.is_guest:
        return seat.player.shown_as(seat.alias)
    return seat.player
