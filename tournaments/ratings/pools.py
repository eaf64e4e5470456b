"""Which matches are rated together: one pool for each game and variant.

Play with the physical game counts as a variant.
"""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games.contract import Game
from games.options import Options, serious_options
from games.refusal import Refusal
from tournaments.matches.models import Match
from tournaments.ratings.defaults import OVER_THE_BOARD, defaults_for
from tournaments.ratings.models import ParameterSet, Pool, Rating


def variant_of(match: Match) -> str:
    return _variant(match.rules, match.options, match.is_over_the_board)


def championship_variant(game: Game[Any]) -> str:
    """What the queue plays, and what ladders and events' presets choose."""
    return game.variant(game.settle_options(game.min_seats, serious_options(game.options)))


@transaction.atomic(savepoint=False)
def pool_for(game: Game[Any], options: Options, *, is_over_the_board: bool = False) -> Pool:
    """A new pool stores today's defaults, so that a later release changes no past rating."""
    variant = _variant(game, options, is_over_the_board)
    pool, is_new = Pool.objects.get_or_create(game=game.key, variant=variant)
    if is_new:
        defaults = defaults_for(pool.game, pool.variant)
        ParameterSet.objects.create(pool=pool, version=pool.version, **asdict(defaults))
    return pool


def pools_named(key: str | None) -> list[Pool]:
    """The pool with this key, or else all."""
    pools = {pool.key: pool for pool in Pool.objects.order_by("game", "variant")}
    if key and key not in pools:
        known = f"The pools are: {', '.join(pools)}." if pools else "No match has been rated yet."
        raise Refusal("unknown_pool", f"There is no pool {key!r}. {known}")
    return [pools[key]] if key else list(pools.values())


def ratings_of(
    game: Game[Any], options: Options, player_ids: Iterable[int], *, is_over_the_board: bool = False
) -> dict[int, float]:
    """For seeding, in one query. `options` are complete. Those with no rating are left out."""
    in_pool = ratings_in(game, options, is_over_the_board)
    return dict(in_pool.filter(player__in=player_ids).values_list("player", "mu"))


def ratings_in(game: Game[Any], options: Options, is_over_the_board: bool) -> QuerySet[Rating]:
    variant = _variant(game, options, is_over_the_board)
    return Rating.objects.filter(pool__game=game.key, pool__variant=variant)


def _variant(game: Game[Any], options: Options, is_over_the_board: bool) -> str:
    printed = game.variant(options)
    return f"{printed}-{OVER_THE_BOARD}".lstrip("-") if is_over_the_board else printed
