"""Who is best at each game and variant, and at all the games together."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.pages.paging import page_of
from frontend.templatetags.ratings import STANDARD
from frontend.visitors import current_player
from games.contract import Game
from games.registry import all_games
from tournaments.ratings import boards, listings
from tournaments.ratings.listings import Standing
from tournaments.ratings.models import OverallRating, Pool, Rating
from tournaments.ratings.overall import UNPLAYED, counted_ratings
from tournaments.ratings.pools import championship_variant

TOP = 5
PAGE_SIZE = 50


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    with_bots, pools = _wants_bots(request), list(_pools_in_use())
    shown = []
    for game in all_games():
        of_game: list[Pool | None] = [pool for pool in pools if pool.game == game.key]
        for pool in of_game or [None]:
            top = boards.pool_board(pool, with_bots=with_bots)[:TOP] if pool else []
            shown.append({"game": game, **_board(pool, top, first_rank=1)})
    context = {
        "games": all_games(),
        "overall": _overall(boards.overall_board(with_bots=with_bots)[:TOP], first_rank=1),
        "boards": shown,
        "with_bots": with_bots,
    }
    return render(request, "leaderboards/overview.html", context)


@require_safe
def leaderboard(request: HttpRequest, game: Game[Any], variant: str | None = None) -> HttpResponse:
    """The game's own address shows what ranked play uses, or else any variant that has players."""
    pools = {pool.variant: pool for pool in _pools_in_use().filter(game=game.key)}
    ranked = championship_variant(game)
    if variant is None:
        variant = ranked if ranked in pools else next(iter(pools), ranked)
    elif variant == STANDARD:
        variant = ""
    pool, none = pools.get(variant), Rating.objects.none()
    variants = {"", ranked, *pools}
    if variant not in variants and not Pool.objects.filter(game=game.key, variant=variant).exists():
        raise Http404
    ratings = boards.pool_board(pool, with_bots=_wants_bots(request)) if pool else none
    context = _paged(request, ratings, Rating.objects.filter(pool=pool) if pool else none)
    page = context["page"]
    context |= {
        "game": game,
        "variants": sorted(variants | {variant}),
        "rated_elsewhere": [one for one in pools if one != variant],
        "board": _board(pool, page, first_rank=page.start_index()) | {"variant": variant},
    }
    return render(request, "leaderboards/game.html", context)


@require_safe
def overall(request: HttpRequest) -> HttpResponse:
    board = boards.overall_board(with_bots=_wants_bots(request))
    context = _paged(request, board, OverallRating.objects.all())
    page = context["page"]
    context |= {"overall": _overall(page, first_rank=page.start_index()), "unplayed": UNPLAYED}
    return render(request, "leaderboards/overall.html", context)


def _pools_in_use() -> QuerySet[Pool]:
    return listings.all_pools().filter(Exists(Rating.objects.filter(pool=OuterRef("pk"))))


def _wants_bots(request: HttpRequest) -> bool:
    return request.GET.get("bots") == "1"


def _paged(request: HttpRequest, board: QuerySet[Any], everyone: QuerySet[Any]) -> dict[str, Any]:
    context: dict[str, Any] = {
        "games": all_games(),
        "with_bots": _wants_bots(request),
        "page": page_of(request, board, PAGE_SIZE),
    }
    if (me := current_player(request)) and (mine := everyone.filter(player=me).first()):
        rank = context["my_rank"] = boards.count_rank(mine, with_bots=_wants_bots(request))
        if rank <= boards.LENGTH:
            context["my_page"] = (rank - 1) // PAGE_SIZE + 1
    return context


def _board(pool: Pool | None, ratings: Iterable[Rating], first_rank: int) -> dict[str, Any]:
    if pool is None:
        return {"variant": "", "rows": []}
    rows = list(enumerate((Standing.of(one, pool.parameters) for one in ratings), first_rank))
    only_bots = not rows and boards.pool_board(pool, with_bots=True).exists()
    return {"variant": pool.variant, "rows": rows, "only_bots": only_bots}


def _overall(scores: Iterable[OverallRating], first_rank: int) -> dict[str, Any]:
    scores = list(scores)
    ratings = counted_ratings([one.player_id for one in scores])
    found = ratings.values_list("player", "pool__game", "mu")
    by_game = {(player, game): round(mu) for player, game, mu in found}
    rows = [
        (rank, one, [by_game.get((one.player_id, game.key)) for game in all_games()])
        for rank, one in enumerate(scores, first_rank)
    ]
    return {"rows": rows, "only_bots": not rows and boards.overall_board(with_bots=True).exists()}
