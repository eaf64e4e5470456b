"""The queues that there are: one for each game and table size, and one for each way to team up."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from games.contract import Game
from games.options import Options, serious_options
from games.refusal import Refusal
from games.registry import all_games


@dataclass(frozen=True, slots=True)
class Queue:
    game: Game[Any]
    seats: int
    options: Options

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return self.game.sides(self.seats, self.options)

    @property
    def has_teams(self) -> bool:
        return len(self.sides) < self.seats

    @property
    def key(self) -> str:
        return f"{self.game.key}-{self.seats}{'-teams' if self.has_teams else ''}"

    @property
    def size(self) -> str:
        if self.has_teams:
            return "Teams, " + " v ".join(str(len(side)) for side in self.sides)
        return f"{self.seats} players"

    @property
    def name(self) -> str:
        return f"{self.game.name}, {self.size.lower()}"


@cache
def all_queues() -> Mapping[str, Queue]:
    return {queue.key: queue for game in all_games() for queue in _queues_of(game)}


def get_queue(key: str) -> Queue:
    if key not in all_queues():
        raise Refusal("no_such_queue", "There is no such queue. Choose one from the ranked page.")
    return all_queues()[key]


def _queues_of(game: Game[Any]) -> Iterator[Queue]:
    serious = serious_options(game.options)
    sizes = range(game.min_seats, game.max_seats + 1)
    for seats in sizes:
        yield Queue(game, seats, game.settle_options(seats, serious))
    # The contract does not say which option makes teams, so each is tried.
    changes = [{option.key: value} for option in game.options for value, _ in option.choices]
    for seats in sizes:
        for change in changes:
            with suppress(Refusal):
                queue = Queue(game, seats, game.settle_options(seats, serious | change))
                if queue.has_teams:
                    yield queue
                    break
