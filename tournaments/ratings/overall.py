"""One figure for all the games: the mean of a player's ratings, less that mean's uncertainty."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from statistics import fmean

from django.db.models import Q, QuerySet

from games.registry import all_games
from tournaments.core import clock
from tournaments.core.due import handle_all
from tournaments.core.nudges import nudge
from tournaments.ratings.models import OverallRating, Pool, Rating, Recount
from tournaments.ratings.pools import championship_variant

RECOUNT_TASK = "ratings.recount"
UNPLAYED = (1500.0, 200.0)
"""The rating and uncertainty of a game that someone has not played: a newcomer's, near enough.

They are constants, so that fitting one pool does not move those who never played in it.
"""
BATCH = 2000
TOLERANCE = 1e-6


def overall_score(played: Sequence[tuple[float, float]]) -> float:
    """Given the rating and the uncertainty of each game that was played."""
    games = [*played, *[UNPLAYED] * (len(all_games()) - len(played))]
    doubt = math.hypot(*(sigma for _, sigma in games)) / len(games)
    return fmean(mu for mu, _ in games) - doubt


def counts(pool: Pool) -> bool:
    return (pool.game, pool.variant) in _counted_pools()


def counted_ratings(player_ids: Collection[int] | None = None) -> QuerySet[Rating]:
    """One for each player and game: of the pools that count, that with their most matches."""
    pools = (Q(pool__game=game, pool__variant=variant) for game, variant in _counted_pools())
    ratings = Rating.objects.filter(reduce(or_, pools))
    if player_ids is not None:
        ratings = ratings.filter(player__in=player_ids)
    one_each = ("player", "pool__game")
    return ratings.order_by(*one_each, "-matches", "-pool__variant").distinct(*one_each)


def ask_for_recount(player_ids: Collection[int]) -> None:
    """Only inserts, so that two pools which share a player never wait for each other."""
    Recount.objects.create(players=sorted(player_ids), due_at=clock.now())
    nudge(RECOUNT_TASK)


def recount() -> None:
    handle_all(Recount.objects.all(), _recount)


def _recount(asked: Sequence[Recount]) -> None:
    """It locks the rows before it reads, so of two that race, the second has the newer ratings."""
    in_order = sorted({player for one in asked for player in one.players})
    for start in range(0, len(in_order), BATCH):
        player_ids = in_order[start : start + BATCH]
        _store((player, 0) for player in player_ids)
        scores = _scores(counted_ratings(player_ids))
        _store(scores.items())
        OverallRating.objects.filter(player__in=set(player_ids) - scores.keys()).delete()
    Recount.objects.filter(pk__in=[one.pk for one in asked]).delete()


def differences() -> Iterator[str]:
    stored = dict(OverallRating.objects.values_list("player", "score"))
    rebuilt = _scores(counted_ratings())
    pending = {one for some in Recount.objects.values_list("players", flat=True) for one in some}
    for player in sorted((stored.keys() | rebuilt.keys()) - pending):
        have, want = stored.get(player), rebuilt.get(player)
        if have is None or want is None or abs(have - want) > TOLERANCE:
            yield f"Overall rating: player {player} has {have}, but their ratings give {want}."


def _counted_pools() -> set[tuple[str, str]]:
    """Each game online, as printed or as championships play it."""
    return {(game.key, one) for game in all_games() for one in ("", championship_variant(game))}


def _scores(ratings: QuerySet[Rating]) -> dict[int, float]:
    played = defaultdict(list)
    for player, mu, sigma in ratings.values_list("player", "mu", "sigma"):
        played[player].append((mu, sigma))
    return {player: overall_score(games) for player, games in played.items()}


def _store(scores: Iterable[tuple[int, float]]) -> None:
    OverallRating.objects.bulk_create(
        (OverallRating(player_id=player, score=score) for player, score in scores),
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["score"],
    )
