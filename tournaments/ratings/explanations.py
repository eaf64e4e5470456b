"""Why a match moved one player's rating as it did, or why it did not."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.matches.models import Match, Result, Seat
from tournaments.matches.referee.outcome import Source
from tournaments.matches.referee.state import Kind
from tournaments.ratings import formula
from tournaments.ratings.history import Contest
from tournaments.ratings.models import LedgerRow, Posting
from tournaments.ratings.replay import Posted


@dataclass(frozen=True, slots=True)
class Duel:
    """The player's side against one other."""

    opponents: list[Seat]
    expected: float
    score: float
    points: int


@dataclass(frozen=True, slots=True)
class Explanation:
    row: LedgerRow
    duels: list[Duel]
    """Their points add up to the row's change."""
    has_partner: bool
    previous: LedgerRow | None

    @property
    def days_away(self) -> int:
        return (self.row.played_at - self.previous.played_at).days if self.previous else 0

    @property
    def absence(self) -> int:
        """The uncertainty that the time since the previous match had added."""
        return round(self.row.sigma_before) - round(self.previous.sigma) if self.previous else 0


def explain_change(match: Match, seat: Seat) -> Explanation | None:
    """None for a seat that has no ledger row. Prefetch the match's seats and their players."""
    rows = {row.player_id: row for row in match.ledger_rows.all()}
    if (row := rows.get(seat.player_id or 0)) is None:
        return None
    posting = Posting.objects.select_related("pool", "result").get(match=match)
    contest, parameters = _contest(match, posting.result), posting.pool.parameters
    if contest is None or {player for side in contest.sides for player in side} != rows.keys():
        return None  # A correction was rated between the two queries.
    skills = [[rows[player].skill_before for player in side] for side in contest.sides]
    own = next(index for index, side in enumerate(contest.sides) if row.player_id in side)
    comparisons = formula.explain(skills, contest.places, parameters)[own]
    variances = [one.sigma**2 + parameters.tau**2 for one in (row.skill_before, *skills[own])]
    share = variances[0] / sum(variances[1:])
    points = _apportion([one.points * share for one in comparisons], row.change)
    seats = {one.player_id: one for one in match.seats.all()}
    duels = [
        Duel([seats[player] for player in contest.sides[one.opponent]], one.expected, one.score, n)
        for one, n in zip(comparisons, points, strict=True)
    ]
    theirs = LedgerRow.objects.filter(player=row.player_id, pool=row.pool_id)
    previous = theirs.filter(position__lt=row.position).order_by("-position").first()
    return Explanation(row, duels, len(skills[own]) > 1, previous)


def why_unrated(match: Match, seat: Seat) -> str:
    """In words for the seat's player. Empty if the match counts for them, or is about to."""
    result = match.result
    if result is None:
        return ""
    contest = _contest(match, result)
    is_counted = contest and any(seat.player_id in side for side in contest.sides)
    reasons = [
        (not Kind(match.kind).is_competitive, "Only ranked matches and those in events are rated."),
        (result.source == Source.VOID, "A match without a result moves no rating."),
        (result.source == Source.WALKOVER, "A match decided by forfeit moves no rating."),
        (not seat.rated, "You sat down as a guest, and only accounts are rated."),
        (seat.number in result.forfeits, "You forfeited this match."),
        (not is_counted, "It takes two sides in which everyone has an account and came."),
    ]
    return next((words for applies, words in reasons if applies), "")


def _contest(match: Match, result: Result) -> Contest[int] | None:
    posted = Posted.void(0, match)
    ruled = posted._replace(source=result.source, places=result.places, forfeits=result.forfeits)
    return ruled.contest()


def _apportion(parts: Sequence[float], total: int) -> list[int]:
    """Whole numbers that add up to `total`. The parts that lose most by rounding down get more."""
    whole = [math.floor(part) for part in parts]
    each, extra = divmod(total - sum(whole), len(parts))
    neediest = sorted(range(len(parts)), key=lambda index: whole[index] - parts[index])[:extra]
    return [one + each + (index in neediest) for index, one in enumerate(whole)]
