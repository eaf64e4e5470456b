"""The order of a first stage's field."""

from collections import defaultdict, deque
from collections.abc import Collection
from statistics import fmean

from django.db.models import QuerySet

from tournaments.events.models import Entry, EntryPlayer, Event
from tournaments.ratings.pools import ratings_of


def seed_order(event: Event) -> list[int]:
    """A seed set by hand stays put. The rest go by rating, and the unrated as they joined."""
    placed = event.entries.filter(is_waiting=False).order_by("pk")
    by_hand, ratings = dict(placed.values_list("pk", "hand_seed")), strengths(event, placed)
    ranked = sorted(by_hand, key=lambda entry: -ratings.get(entry, float("-inf")))
    free = deque(entry for entry in ranked if by_hand[entry] is None)
    fixed = {entry: seed for entry in ranked if (seed := by_hand[entry])}
    order: list[int] = []
    for entry in sorted(fixed, key=fixed.__getitem__):
        while free and len(order) + 1 < fixed[entry]:
            order.append(free.popleft())
        order.append(entry)
    return [*order, *free]


def strengths(event: Event, entries: Collection[int] | QuerySet[Entry]) -> dict[int, float]:
    """The rating of each entry that has one. A team has the mean of those it has."""
    members = EntryPlayer.objects.filter(entry__in=entries)
    entry_of = dict(members.values_list("player", "entry"))
    players = members.values_list("player", flat=True)
    known = defaultdict(list)
    for player, rating in ratings_of(
        event.rules, event.options, players, is_over_the_board=event.is_over_the_board
    ).items():
        known[entry_of.get(player, 0)].append(rating)
    return {entry: fmean(values) for entry, values in known.items()}
