"""The order of a first stage's field."""

from collections import deque
from collections.abc import Collection
from typing import Any

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Avg, F, OuterRef, Subquery

from tournaments.events.models import Event
from tournaments.ratings.pools import ratings_in


def seed_order(event: Event) -> list[int]:
    """A seed set by hand stays put. The rest go by rating, and the unrated as they joined."""
    placed = event.entries.filter(is_waiting=False).annotate(rating=_rating(event))
    best_first = (F("rating").desc(nulls_last=True), "pk")
    fixed: dict[int, Any] = dict(
        placed.exclude(hand_seed=None).order_by(*best_first).values_list("pk", "hand_seed")
    )
    ranked = ArrayAgg("pk", order_by=best_first, default=[])
    free = deque(placed.filter(hand_seed=None).aggregate(ids=ranked)["ids"])
    order: list[int] = []
    for entry in sorted(fixed, key=fixed.__getitem__):
        while free and len(order) + 1 < fixed[entry]:
            order.append(free.popleft())
        order.append(entry)
    return [*order, *free]


def strengths(event: Event, entries: Collection[int]) -> dict[int, float]:
    """The rating of each entry that has one."""
    rated = event.entries.filter(pk__in=entries).annotate(rating=_rating(event))
    return dict(rated.exclude(rating=None).values_list("pk", "rating"))


def _rating(event: Event) -> Subquery:
    """A team has the mean of those it has."""
    ratings = ratings_in(event.rules, event.options, event.is_over_the_board)
    of_entry = ratings.filter(player__entered__entry=OuterRef("pk")).values(
        "player__entered__entry"
    )
    return Subquery(of_entry.annotate(mean=Avg("mu")).values("mean"))
