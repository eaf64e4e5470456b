"""Running any bracket. A format adds only its shape."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tournaments.formats import reasons
from tournaments.formats.bracket import Bracket, Node
from tournaments.formats.bracket_view import origin, sections
from tournaments.formats.contract import Draw, Format, Section, Standing, Step, Working
from tournaments.formats.facts import Reason, Stage, Table
from tournaments.formats.progress import Progress
from tournaments.formats.settings import Settings
from tournaments.formats.wording import mention
from tournaments.language import listed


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
        unfinished = bracket.history.unfinished()
        drawable = list(bracket.drawable())
        if not drawable:
            return unfinished or Step(over=True)
        number = min(node.round for node in drawable)
        if unfinished and (
            unfinished.openings or any(table.round < number for table in bracket.history.open)
        ):
            return unfinished
        due = [node for node in drawable if node.round == number]
        tables = tuple(_table(bracket, node, turn) for turn, node in enumerate(due))
        name = listed(dict.fromkeys(node.column for node in due)).capitalize()
        # Byes are drawn without a break, so they do not begin a round.
        is_new = number > max((one.round for one in stage.tables if not one.is_bye), default=1)
        follows_break = is_new and not all(table.is_bye for table in tables)
        return replace(unfinished or Step(), draw=Draw(number, name, tables, follows_break))

    def standings(self, stage: Stage) -> tuple[Standing, ...]:
        return Progress(self._bracket(stage)).standings()

    def comparisons(self, stage: Stage) -> Mapping[int, tuple[Working, ...]]:
        return Progress(self._bracket(stage)).comparisons()

    def bracket(self, stage: Stage) -> tuple[Section, ...]:
        return sections(self._bracket(stage))

    def outdated(self, before: Stage, after: Stage) -> tuple[str, ...]:
        return self._bracket(after).outdated_since(self._bracket(before))


def _table(bracket: Bracket, node: Node, turn: int) -> Table:
    outcome = bracket.outcomes[node.key]
    present = [side for side in outcome.due if side is not None]
    why = list(_who_and_why(bracket, node))
    if len(present) == 1:
        seeded = len(node.sources) == 1
        why.append(Reason("Byes go to the top seeds." if seeded else "There is nobody to play."))
        return Table(node.key, node.round, tuple(present), node.label, 1, tuple(why))
    advance = min(node.advance, len(present) - 1)
    sides = bracket.history.seats.arrange(present, turn)
    if node.unless_won_by:
        why.append(Reason("Both have now lost once, so the final is played again."))
    if advance < node.advance:
        why.append(Reason("There is a place in the next round for everyone who plays here."))
    elif advance > 1:
        why.append(Reason(f"The best {advance} go on."))
    why.append(reasons.on_seats(sides, bracket.history.seats))
    return Table(node.key, node.round, sides, node.label, advance, tuple(why))


def _who_and_why(bracket: Bracket, node: Node) -> Iterator[Reason]:
    outcome = bracket.outcomes[node.key]
    for source, side, absent in zip(node.sources, outcome.due, outcome.missing, strict=True):
        if side is not None:
            yield Reason(f"{mention(side)}: {origin(bracket, source, side)}.")
        if absent is not None:
            instead = "" if side is None else f" It goes to {mention(side)}, the next best there."
            text = f"{mention(absent)} is not here to take their seat.{instead}"
            yield Reason(text, compromise=True)
