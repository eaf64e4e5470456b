"""Running any bracket. A format adds only its shape."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tournaments.formats import reasons
from tournaments.formats.bracket import Bracket, Node
from tournaments.formats.bracket_view import Reach, describe, reaches, sections
from tournaments.formats.contract import Draw, Format, Line, Section, Standing, Step, Working
from tournaments.formats.facts import Reason, Stage, Status, Table
from tournaments.formats.seating import MAX_SEATS
from tournaments.formats.settings import Settings
from tournaments.formats.standings import STATUS_NOTES, total
from tournaments.formats.wording import listed, mention, ordinal


class Elimination(Format):
    @abstractmethod
    def shape(self, settings: Settings, entrants: int) -> Sequence[Node]:
        """The nodes for two or more entrants, each column from top to bottom."""

    def _bracket(self, stage: Stage) -> Bracket:
        entrants = len(stage.entrants)
        return Bracket(stage, self.shape(stage.settings, entrants) if entrants > 1 else ())

    def seats(self, settings: Settings, entrants: int) -> int:
        """Each table puts out all but those who advance, until nobody is left."""
        return entrants * settings.table_size // max(1, settings.table_size - settings.advance)

    def planned_rounds(self, stage: Stage) -> int:
        return max((node.round for node in self._bracket(stage).nodes.values()), default=0)

    def may_reseat(self, stage: Stage) -> bool:
        """After the first round, everyone has earned their place."""
        return not stage.tables

    def step(self, stage: Stage, now_ms: int) -> Step:
        bracket = self._bracket(stage)
        unfinished = bracket.record.unfinished()
        drawable = list(bracket.drawable())
        if not drawable:
            return unfinished or Step(over=True)
        number = min(node.round for node, _ in drawable)
        if unfinished and (
            unfinished.openings or any(table.round < number for table in bracket.record.open)
        ):
            return unfinished
        due = [(node, sides) for node, sides in drawable if node.round == number]
        tables = tuple(_table(bracket, *item, turn) for turn, item in enumerate(due))
        name = listed(dict.fromkeys(node.column for node, _ in due)).capitalize()
        is_new = bool(stage.tables) and number > stage.rounds_drawn
        follows_break = is_new and not all(table.is_bye for table in tables)
        return replace(unfinished or Step(), draw=Draw(number, name, tables, follows_break))

    def standings(self, stage: Stage) -> tuple[Standing, ...]:
        bracket = self._bracket(stage)
        lines, reached = bracket.record.lines(), reaches(bracket)
        merits = {e.id: _merit(e.status, reached.get(e.id)) for e in stage.entrants}
        for position, side in enumerate(_absent_leaders(stage, reached, lines)):
            merits[side] += (position,)
        ranks: dict[tuple[int, ...], int] = {}
        return tuple(
            Standing(
                entrant.id,
                ranks.setdefault(merits[entrant.id], position),
                total(entrant, lines[entrant.id]),
                tuple(lines[entrant.id]),
                note=STATUS_NOTES[entrant.status] or _progress(reached.get(entrant.id)),
            )
            for position, entrant in enumerate(sorted(stage.seeded, key=lambda e: merits[e.id]), 1)
        )

    def explain(self, stage: Stage, entrant: int) -> tuple[Working, ...]:
        rank = next(row.rank for row in self.standings(stage) if row.entrant == entrant)
        if stage.by_id[entrant].status is Status.DISQUALIFIED:
            return (Working("Rank", Fraction(rank), ("The disqualified rank last.",)),)
        bracket = self._bracket(stage)
        reached = reaches(bracket)
        steps = [
            f"{_progress(reached.get(entrant))}.",
            "Ranks go by how far each entrant came, then by their place at that table.",
        ]
        if entrant in _absent_leaders(stage, reached, bracket.record.lines()):
            steps.append(
                "None of those who came furthest appeared, and they do not share the win:"
                " fewer defeats go first, then the higher seed."
            )
        return (Working("Rank", Fraction(rank), tuple(steps)),)

    def bracket(self, stage: Stage) -> tuple[Section, ...]:
        return sections(self._bracket(stage))

    def outdated(self, before: Stage, after: Stage) -> tuple[str, ...]:
        return self._bracket(after).outdated_since(self._bracket(before))


def _table(bracket: Bracket, node: Node, present: list[int], turn: int) -> Table:
    why = []
    for source, side in zip(node.sources, bracket.outcomes[node.key].due, strict=True):
        if side in present:
            why.append(Reason(f"{mention(side)}: {describe(bracket, source)}."))
        elif side is not None:
            why.append(Reason(f"{mention(side)} is not here to take their seat.", compromise=True))
    if len(present) == 1:
        seeded = len(node.sources) == 1
        why.append(Reason("Byes go to the top seeds." if seeded else "There is nobody to play."))
        return Table(node.key, node.round, tuple(present), node.label, 1, tuple(why))
    advance = min(node.advance, len(present) - 1)
    sides = bracket.record.seats.arrange(present, turn)
    if node.unless_won_by:
        why.append(Reason("Both have now lost once, so the final is played again."))
    if advance > 1:
        why.append(Reason(f"The best {advance} go on."))
    why.append(reasons.on_seats(sides, bracket.record.seats))
    return Table(node.key, node.round, sides, node.label, advance, tuple(why))


def _merit(status: Status, reach: Reach | None) -> tuple[int, ...]:
    """Lower is better."""
    barred = status is Status.DISQUALIFIED
    if reach is None:
        return (barred,)
    return (barred, -reach.node.tier, (reach.place or MAX_SEATS + 1) if reach.ended else 0)


def _absent_leaders(
    stage: Stage, reached: Mapping[int, Reach], lines: Mapping[int, Sequence[Line]]
) -> list[int]:
    """Those who would share first place for all missing their last table, in order of merit."""
    merits = {e.id: _merit(e.status, reached.get(e.id)) for e in stage.seeded}
    best = min(merits.values(), default=None)
    leaders = [side for side, merit in merits.items() if merit == best]
    if len(leaders) < 2 or not all(
        reached[one].ended and not reached[one].place for one in leaders
    ):
        return []
    return sorted(leaders, key=lambda side: sum((line.place or 1) > 1 for line in lines[side]))


def _progress(reach: Reach | None) -> str:
    if reach is None:
        return "The only entrant"
    if not reach.ended:
        return f"Through to {reach.node.label}"
    if reach.place is None:
        return f"Did not play in {reach.node.label}"
    if reach.place > 1 and len(reach.node.sources) > 2:
        return f"{ordinal(reach.place)} in {reach.node.label}"
    return f"{'Winner' if reach.place == 1 else 'Loser'} of {reach.node.label}"
