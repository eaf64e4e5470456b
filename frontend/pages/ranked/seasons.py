"""The list of seasons, and a season's table in one pool."""

from typing import Any

from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from frontend.pages.paging import page_of
from frontend.visitors import current_player
from games.contract import Game
from tournaments.ranked.models import Season, SeasonStanding
from tournaments.ranked.seasons import listings

PAGE_SIZE = 50
SEASONS_A_PAGE = 12


@require_safe
def seasons(request: HttpRequest) -> HttpResponse:
    won = SeasonStanding.objects.filter(final_rank=1).select_related("player", "pool")
    winners = Prefetch("standings", won.order_by("pool", "player"), to_attr="winners")
    every = Season.objects.order_by("-number").prefetch_related(winners)
    page = page_of(request, every, SEASONS_A_PAGE)
    return render(request, "seasons/index.html", {"page": page})


@require_safe
def table(
    request: HttpRequest, number: int, game: Game[Any] | None = None, variant: str = ""
) -> HttpResponse:
    season, me = get_object_or_404(Season, pk=number), current_player(request)
    own = listings.standings_of(me).filter(season=season) if me else []
    mine = {(one.pool.game, one.pool.variant): one for one in own}
    pools = listings.ranked_pools()
    pool = (game.key, variant) if game else next(iter(mine), None) or listings.fullest_pool(season)
    if pool not in pools:
        raise Http404
    context = {
        "season": season,
        "name": listings.pool_name(*pool),
        "tabs": [(listings.pool_name(*one), season.table_url(*one), one == pool) for one in pools],
        "page": page_of(request, listings.table(season, *pool), PAGE_SIZE),
        "mine": mine.get(pool),
    }
    if pool in mine and (place := listings.place_of(mine[pool])):
        context |= {"my_rank": place[0], "my_page": place[1] // PAGE_SIZE + 1}
    return render(request, "seasons/table.html", context)
