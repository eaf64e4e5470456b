"""A match with its sides and what each got, as every page about results shows it."""

from collections.abc import Mapping
from dataclasses import dataclass

from tournaments.events.models import TableMatch
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.scoresheets import Scored, SideScore, sheet_of
from tournaments.matches.models import Result
from tournaments.matches.placings import Placing, placings
from tournaments.matches.referee.outcome import Source


@dataclass(frozen=True, slots=True)
class ResultCard:
    played: TableMatch
    result: Result | None
    sides: list[tuple[Lineup, SideScore | None]]
    """The best first, once there are scores."""

    @property
    def rows(self) -> list[tuple[Lineup, SideScore | None, Placing[None] | None]]:
        """The sides again, each with what decided its place."""
        if self.result is None:
            return [(team, got, None) for team, got in self.sides]
        placed: list[Placing[None]] = placings(self.result, self.played.match.sides)
        return [(team, got, placed[self.played.sides.index(team.id)]) for team, got in self.sides]


def card_of(played: TableMatch, roster: Mapping[int, Lineup], scored: Scored | None) -> ResultCard:
    teams = [roster[entry] for entry in played.sides]
    result = scored if isinstance(scored, Result) else None
    if scored is None or (result and result.source == Source.VOID):
        return ResultCard(played, result, [(team, None) for team in teams])
    sides = zip(teams, sheet_of(played.match, scored), strict=True)
    return ResultCard(played, result, [*sorted(sides, key=lambda side: side[1].place or 0)])
