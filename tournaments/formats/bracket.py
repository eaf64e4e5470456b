"""A bracket's fixed shape, and who is where in it according to the facts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.formats.exits import Exits, Onward, Sides
from tournaments.formats.facts import Stage, Table
from tournaments.formats.history import History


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
    moves_up: bool = True
    """Its next best takes a place that is given up. False where its loser still has a chance."""


class Outcome(NamedTuple):
    due: Sides
    """Who each source sends, or None while that is unknown or if it sends nobody."""
    missing: Sides
    """Whose place each source's was, where they do not take it."""
    ready: bool
    """Every source is known."""
    table: Table | None = None
    won: Sides = ()
    """The exits by the result alone."""
    earned: Sides | None = None
    """The exits as a draw would take them now, or None while the table is undecided."""
    exits: Sides | None = None
    """The exits as they were taken, which differ where a later table stood after a change."""
    needed: bool = True


class Bracket:
    def __init__(self, stage: Stage, nodes: Sequence[Node]) -> None:
        self.stage = stage
        self.nodes = {node.key: node for node in nodes}
        self._tables = {table.key: table for table in stage.tables}
        self._first_tables = {
            side: table.key for table in stage.tables if table.round == 1 for side in table.sides
        }
        self._onward: dict[str, dict[int, str]] = defaultdict(dict)
        for node in sorted(nodes, key=lambda node: node.round):
            for source in node.sources:
                if source.node:
                    self._onward[source.node][source.position] = node.key
        self._passed: set[str] = set()
        for node in reversed(nodes):
            if any(map(self._is_settled, self._onward[node.key].values())):
                self._passed.add(node.key)
        self.history = History(stage, is_closed=lambda table: table.key in self._passed)
        self.outcomes: dict[str, Outcome] = {}
        for node in nodes:
            self.outcomes[node.key] = self._resolve(node)

    def drawable(self) -> Iterator[Node]:
        """The undrawn nodes whose entrants are known."""
        for key, outcome in self.outcomes.items():
            if outcome.ready and not outcome.table and outcome.exits is None:
                yield self.nodes[key]

    def places_at(self, key: str) -> dict[int, int | None]:
        """The places that an ended table's result gives, whoever went on from it."""
        outcome = self.outcomes[key]
        if outcome.table is None or outcome.exits is None:
            return {}
        return dict(zip(outcome.table.sides, self.history.verdicts[key].cut_places, strict=True))

    def outdated_since(self, before: "Bracket") -> tuple[str, ...]:
        fields = [[entrant.id for entrant in one.stage.seeded] for one in (before, self)]
        if self.nodes != before.nodes or fields[0] != fields[1]:
            return tuple(self._tables)
        wrong = self._first_round_without_those_back(before)
        for key, node in self.nodes.items():
            dropped = before.outcomes[key].needed and not self.outcomes[key].needed
            feeders = {source.node for source in node.sources if source.node}
            if dropped or any(one in wrong or self._misfeeds(one, key, before) for one in feeders):
                wrong.add(key)
        return tuple(key for key in self._tables if key in wrong)

    def _first_round_without_those_back(self, before: "Bracket") -> set[str]:
        seeds = {
            key: [self.stage.seeded[one.position].id for one in node.sources if one.node is None]
            for key, node in self.nodes.items()
        }
        back = {
            entrant.id
            for entrant in self.stage.entrants
            if entrant.present and not before.stage.by_id[entrant.id].present
        }.difference(self._first_tables)
        wrong = [key for key, sides in seeds.items() if back.intersection(sides)]
        # A new draw seats everyone by seed, so a table that they were swapped to is drawn too.
        for key in wrong:
            wrong += {self._first_tables.get(side, key) for side in seeds[key]}.difference(wrong)
        return set(wrong)

    def _misfeeds(self, feeder: str, key: str, before: "Bracket") -> bool:
        """Whether the feeder now sends others than it did, and others than those who sit there."""
        positions = [at for at, onward in self._onward[feeder].items() if onward == key]
        outcome = self.outcomes[feeder]
        was, now, came = (
            None if exits is None else {_at(exits, at) for at in positions} - {None}
            for exits in (before.outcomes[feeder].earned, outcome.earned, outcome.exits)
        )
        return now not in (was, came)

    def _is_settled(self, key: str) -> bool:
        return key in self._tables or key in self._passed

    def _resolve(self, node: Node) -> Outcome:
        ready = all(s.node is None or self.outcomes[s.node].exits is not None for s in node.sources)
        due, missing = zip(*(self._sent(source, node) for source in node.sources), strict=True)
        needed = not ready or self._is_needed(node)
        if table := self._tables.get(node.key):
            verdict = self.history.verdicts[node.key]
            exits = self._exits(node, table)
            if not verdict.decided and node.key not in self._passed:
                return Outcome(due, missing, ready, table, needed=needed)
            earned = exits.earned() if verdict.decided else None
            return Outcome(due, missing, ready, table, exits.won, earned, exits.taken(), needed)
        if not needed:
            nobody = (None,) * len(due)
            return Outcome(nobody, nobody, ready, earned=(), exits=(), needed=False)
        # Someone who comes back after the bracket has moved on does not reopen it.
        if node.key in self._passed or (ready and all(side is None for side in due)):
            return Outcome(due, missing, ready, earned=(), exits=())
        return Outcome(due, missing, ready)

    def _is_needed(self, node: Node) -> bool:
        if node.unless_won_by is None:
            return True
        winner, loser = (_at(self.outcomes[s.node or ""].won, s.position) for s in node.sources)
        unbeaten, _ = self._sent(node.unless_won_by, node)
        return None not in (winner, loser) and winner != unbeaten

    def _sent(self, source: Source, node: Node) -> tuple[int | None, int | None]:
        """Who comes from a source, and who should have come but goes nowhere."""
        if source.node is None:
            seed = self.stage.seeded[source.position]
            comes = seed.present and not self._is_settled(node.key)
            return (seed.id, None) if comes or seed.id in self._first_tables else (None, seed.id)
        feeder = self.outcomes[source.node]
        owner = _at(feeder.won, source.position)
        goes_on = any(_at(feeder.exits, at) == owner for at in self._onward[source.node])
        return _at(feeder.exits, source.position), None if goes_on else owner

    def _exits(self, node: Node, table: Table) -> Exits:
        onward = {
            position: Onward(
                key, self._tables[key].sides if key in self._tables else (), self._is_settled(key)
            )
            for position, key in self._onward[node.key].items()
        }
        places = self.history.verdicts[node.key].cut_places
        return Exits(
            self.stage, table, places, onward, advance=node.advance, moves_up=node.moves_up
        )


def _at(exits: Sides | None, position: int) -> int | None:
    return exits[position] if exits and position < len(exits) else None
