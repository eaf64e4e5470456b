"""A bracket's fixed shape, and who is where in it according to the facts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.formats.facts import Stage, Table
from tournaments.formats.record import Record


class Source(NamedTuple):
    """An exit of a node, or without a node a position in the seeding. Both count from 0.

    A node's first `advance` exits are for those who go on, and the rest for those who do not.
    """

    node: str | None
    position: int


@dataclass(frozen=True, slots=True)
class Node:
    """A place for one table. Nodes are listed so that each comes after those that feed it."""

    key: str
    label: str
    section: str
    column: str
    round: int
    sources: tuple[Source, ...]
    tier: int
    """Whoever goes out at a higher tier ranks higher."""
    advance: int = 1
    unless_won_by: Source | None = None
    """It replays the table that feeds it, unless whoever came from here has won that."""


class Outcome(NamedTuple):
    due: tuple[int | None, ...]
    """Who each source sends, or None while that is unknown or if it sends nobody."""
    ready: bool
    """Every source is known."""
    table: Table | None = None
    earned: tuple[int | None, ...] | None = None
    """The exits by the results alone, or None while they are open."""
    exits: tuple[int | None, ...] | None = None
    """The exits as they were taken, which differ where a later table stood after a correction."""
    needed: bool = True


class Bracket:
    def __init__(self, stage: Stage, nodes: Sequence[Node]) -> None:
        self.stage = stage
        self.nodes = {node.key: node for node in nodes}
        self._tables = {table.key: table for table in stage.tables}
        self._onward: dict[str, dict[str, list[int]]] = defaultdict(dict)
        for node in sorted(nodes, key=lambda node: node.round):
            for source in node.sources:
                if source.node:
                    self._onward[source.node].setdefault(node.key, []).append(source.position)
        self._passed: set[str] = set()
        for node in reversed(nodes):
            if any(key in self._tables or key in self._passed for key in self._onward[node.key]):
                self._passed.add(node.key)
        self.record = Record(stage, is_closed=lambda table: table.key in self._passed)
        self.outcomes: dict[str, Outcome] = {}
        for node in nodes:
            self.outcomes[node.key] = self._resolve(node)

    def drawable(self) -> Iterator[tuple[Node, list[int]]]:
        """The undrawn nodes whose entrants are known, with those of them who are here."""
        for key, outcome in self.outcomes.items():
            if outcome.ready and not outcome.table and outcome.exits is None:
                yield self.nodes[key], self._present(outcome.due)

    def outdated_since(self, before: "Bracket") -> tuple[str, ...]:
        wrong: set[str] = set()
        for key, node in self.nodes.items():
            dropped = before.outcomes[key].needed and not self.outcomes[key].needed
            if dropped or any(
                source.node in wrong or self._misplaces(node, source, before)
                for source in node.sources
            ):
                wrong.add(key)
        return tuple(table.key for table in self.stage.tables if table.key in wrong)

    def _misplaces(self, node: Node, source: Source, before: "Bracket") -> bool:
        if source.node is None:
            return False
        earned = self.outcomes[source.node].earned
        was = _at(before.outcomes[source.node].earned, source.position)
        now = _at(earned, source.position)
        seated = self._tables[node.key].sides if node.key in self._tables else ()
        if was == now or now in seated:
            return False
        return was in seated or bool(self._present([now]))

    def _present(self, due: Sequence[int | None]) -> list[int]:
        return [side for side in due if side is not None and self.stage.by_id[side].present]

    def _sent(self, source: Source) -> int | None:
        if source.node is None:
            return self.stage.seeded[source.position].id
        return _at(self.outcomes[source.node].exits, source.position)

    def _resolve(self, node: Node) -> Outcome:
        ready = all(s.node is None or self.outcomes[s.node].exits is not None for s in node.sources)
        due = tuple(self._sent(source) for source in node.sources)
        needed = True
        if node.unless_won_by and ready:
            needed = None not in due and due[0] != self._sent(node.unless_won_by)
        if table := self._tables.get(node.key):
            ranked = self._rank(node, table)
            earned = ranked if self.record.verdicts[node.key].decided else None
            exits = self._as_taken(node, ranked) if node.key in self._passed else earned
            return Outcome(due, ready, table, earned, exits, needed)
        if not needed:
            return Outcome((), ready, earned=(), exits=(), needed=False)
        # Someone who comes back after the bracket has moved on does not reopen it.
        if node.key in self._passed or (ready and not self._present(due)):
            return Outcome(due, ready, earned=(), exits=())
        return Outcome(due, ready)

    def _rank(self, node: Node, table: Table) -> tuple[int | None, ...]:
        places = dict(zip(table.sides, self.record.verdicts[table.key].cut_places, strict=True))
        order = sorted(
            table.sides,
            key=lambda side: (places[side] or len(places) + 1, self.stage.by_id[side].seed),
        )
        through = [side for side in order[: table.advance or 1] if places[side]]
        return (*through, *[None] * (node.advance - len(through)), *order[len(through) :])

    def _as_taken(self, node: Node, ranked: Sequence[int | None]) -> tuple[int | None, ...]:
        """Moves whoever already sits at a later table to the exit that leads there."""
        exits = list(ranked)
        traced: set[int] = set()
        for key, doors in self._onward[node.key].items():
            seated = self._tables[key].sides if key in self._tables else ()
            arrived = [side for side in seated if side in exits and side not in traced]
            free = [door for door in doors if door < len(exits) and exits[door] not in arrived]
            for side in arrived:
                position = exits.index(side)
                if position not in doors and free:
                    door = free.pop(0)
                    exits[position], exits[door] = exits[door], side
                traced.add(side)
        beaten = [side for side in exits[node.advance :] if side is not None]
        return (*exits[: node.advance], *beaten)


def _at(exits: Sequence[int | None] | None, position: int) -> int | None:
    return exits[position] if exits and position < len(exits) else None
