"""How far everyone has come in a bracket, which is what ranks them."""

from dataclasses import dataclass
from fractions import Fraction

from tournaments.formats.bracket import Bracket, Node
from tournaments.formats.contract import Standing, Tier, Working
from tournaments.formats.points import shared_ranks
from tournaments.formats.seating import MAX_SEATS
from tournaments.formats.standings import TIER_RULES, status_note, total
from tournaments.formats.tiers import tiers
from tournaments.formats.wording import mention
from tournaments.language import counted, ordinal

MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class Reach:
    """The last node at which an entrant sat or was due."""

    node: Node
    ended: bool
    place: int | None = None
    """None before the end, and for someone who did not play there."""
    passed_over: bool = False
    """Their result was good enough, but someone else went on. They rank with those who are out."""


class Progress:
    def __init__(self, bracket: Bracket) -> None:
        self._bracket, self._stage = bracket, bracket.stage
        self._lines = bracket.history.lines()
        self._tiers = tiers(self._stage)
        self._reached = _reaches(bracket)
        self._merits = {side: self._merit(side) for side in self._stage.by_id}
        self._defeats = self._defeats_of_absent_leaders()
        for side, defeats in self._defeats.items():
            self._merits[side] += (defeats,)

    def standings(self) -> tuple[Standing, ...]:
        merits = {entrant.id: self._merits[entrant.id] for entrant in self._stage.seeded}
        return tuple(
            Standing(
                side,
                rank,
                total(self._stage.by_id[side], self._lines[side]),
                tuple(self._lines[side]),
                note=self._note(side),
                tier=self._tiers[side],
            )
            for side, rank in shared_ranks(merits).items()
        )

    def comparisons(self) -> dict[int, tuple[Working, ...]]:
        lower = (other for other, tier in self._tiers.items() if tier is not Tier.PLAYED)
        best_below = sorted(lower, key=self._results)[:MOST_NAMED]
        return {row.entrant: (self._explain(row, best_below),) for row in self.standings()}

    def _explain(self, row: Standing, best_below: list[int]) -> Working:
        """`best_below` are those who got furthest, of all whom their tier puts lower."""
        side = row.entrant
        steps = [
            f"{self._how_far(side)}.",
            "Ranks go by how far each entrant came, then by their place at that table.",
        ]
        if row.tier is not Tier.PLAYED:
            steps.append(f"Before that, {TIER_RULES[row.tier]}.")
        else:
            steps += (
                f"{mention(other)} got further, but {TIER_RULES[self._tiers[other]]}."
                for other in best_below
                if self._results(other) < self._results(side)
            )
        if side in self._defeats:
            steps.append("None of those who came furthest played there, so fewer defeats go first.")
        return Working("Rank", Fraction(row.rank), tuple(steps))

    def _results(self, side: int) -> tuple[int, int]:
        reach = self._reached.get(side)
        if reach is None:
            return (0, 0)
        return (-reach.node.tier, (reach.place or MAX_SEATS + 1) if reach.ended else 0)

    def _merit(self, side: int) -> tuple[int, ...]:
        """Lower is better."""
        if (reach := self._reached.get(side)) is None:
            return (self._tiers[side],)
        depth, place = self._results(side)
        return (self._tiers[side], depth, reach.node.advance + 1 if reach.passed_over else place)

    def _defeats_of_absent_leaders(self) -> dict[int, int]:
        """For those who would share first place at a table that was not played, if they differ."""
        best = min(self._merits.values(), default=())
        is_cut_short = self._stage.ended and best[-1:] == (0,)
        if not (is_cut_short or best[-1:] == (MAX_SEATS + 1,)):
            return {}
        defeats = {
            side: sum(self._was_beaten(side, line.table) for line in self._lines[side])
            for side, merit in self._merits.items()
            if merit == best
        }
        return defeats if len(set(defeats.values())) > 1 else {}

    def _was_beaten(self, side: int, key: str | None) -> bool:
        return (self._bracket.places_at(key or "").get(side) or 1) > 1

    def _note(self, side: int) -> str:
        parts = [status_note(self._stage.by_id[side], self._tiers[side]), self._how_far(side)]
        if side in self._defeats:
            parts.append(counted(self._defeats[side], "{n} defeat", "{n} defeats"))
        return " · ".join(filter(None, parts))

    def _how_far(self, side: int) -> str:
        if (reach := self._reached.get(side)) is None:
            return "The only entrant"
        node, outcome = reach.node, self._bracket.outcomes[reach.node.key]
        if not reach.ended:
            return f"Through to {node.label}"
        if reach.place is None or outcome.table is None:
            is_to_come = outcome.table is None and outcome.exits is None
            return f"{'Not here for' if is_to_come else 'Missed'} {node.label}"
        verdict = self._bracket.history.verdicts[node.key]
        how = ", by seed after tied play-offs" if side in verdict.by_seed else ""
        how += ", but their place went to someone else" if reach.passed_over else ""
        if side in (outcome.exits or ())[: node.advance] and reach.place > node.advance:
            how += ", but moved up to a place that became free"
        if verdict.cut_places.count(reach.place) > 1:
            return f"Shared {ordinal(reach.place)} in {node.label}{how}"
        if reach.place > 1 and len(node.sources) > 2:
            return f"{ordinal(reach.place)} in {node.label}{how}"
        return f"{'Winner' if reach.place == 1 else 'Loser'} of {node.label}{how}"


def _reaches(bracket: Bracket) -> dict[int, Reach]:
    seated = {(table.round, side) for table in bracket.stage.tables for side in table.sides}
    reached = {}
    for key, outcome in bracket.outcomes.items():
        node = bracket.nodes[key]
        for due, missing in zip(outcome.due, outcome.missing, strict=True):
            side = missing if due is None else due
            if side is not None and (node.round, side) not in seated:
                reached[side] = Reach(node, ended=due is None)
        places = bracket.places_at(key)
        through = [one for one in (outcome.exits or ())[: node.advance] if one is not None]
        worst = min(node.advance, max((places[one] or 0 for one in through), default=0))
        for side in outcome.table.sides if outcome.table else ():
            place = places.get(side)
            passed_over = place is not None and place <= worst and side not in through
            reached[side] = Reach(node, outcome.exits is not None, place, passed_over)
    return reached
