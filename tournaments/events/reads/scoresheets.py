"""A result as a person writes it down, and as it is read back, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from django.db.models import QuerySet

from games.contract import places
from games.refusal import Refusal
from tournaments.core.precompiled import precompiled_first
from tournaments.events.models import Event, ScoreReport, TableMatch
from tournaments.events.reads.bans import disqualified_seats
from tournaments.events.reads.lineups import Lineup
from tournaments.language import ordinal
from tournaments.matches.models import Match, Result
from tournaments.matches.participation import Part, own_scores, who_took_part
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.matches.referee.ranking import with_disqualified_last
from tournaments.organizations import audit

MOST_POINTS = 9999

Scored = Outcome | Result | ScoreReport


@dataclass(frozen=True, slots=True)
class SideScore:
    scores: tuple[int | None, ...]
    """One for each of the side's players. None is a blank."""
    place: int | None = None
    """None leaves it to the score."""
    is_absent: bool = False
    has_left: bool = False
    """It resigned or forfeited during play. This is read from a result, and never typed."""

    @property
    def total(self) -> int:
        return sum(score or 0 for score in self.scores)

    def __str__(self) -> str:
        return "absent" if self.is_absent else f"{ordinal(self.place or 1)} ({self.total})"


Scoresheet = Sequence[SideScore]
"""In the order of `TableMatch.sides`."""


@precompiled_first
def match_in(event_id: str, match_id: str) -> QuerySet[TableMatch]:
    found = TableMatch.objects.filter(table__round__stage__event=event_id, match=match_id)
    return found.select_related("match", "report", "table__round__stage").order_by()


def find_match(event: Event, match_id: str) -> TableMatch:
    if not (played := match_in(event.pk, match_id)):
        raise Refusal("no_such_match", "This event has no such match. Choose one from its results.")
    if played.table.replaced_by_id:
        raise Refusal(
            "table_replaced",
            "A referee's decision has set this table aside. Undo that in the log to bring it back.",
        )
    return played


def outcome_of(match: Match, sheet: Scoresheet, source: Source) -> Outcome:
    """With fewer than two sides there, it is a walkover whatever the source.

    If the match has a result, the sheet is a change to that one: see `with_places`.
    """
    seats, result = match.sides, match.result if match.revision else None
    _check(sheet, seats)
    is_change = result is not None and result.source != Source.VOID
    sheet = with_places(sheet, sheet_of(match, result) if result and is_change else None)
    is_played = sum(not side.is_absent for side in sheet) > 1
    by_seat = sorted(
        (seat, side.place, (score or 0) if is_played and not side.is_absent else 0, side.is_absent)
        for side, own in zip(sheet, seats, strict=True)
        for seat, score in zip(own, side.scores, strict=True)
    )
    left = {seat for side, own in zip(sheet, seats, strict=True) if side.has_left for seat in own}
    outcome = Outcome(
        source if is_played else Source.WALKOVER,
        places([(-(place or 0),) for _, place, _, _ in by_seat]),
        scores=tuple(score for _, _, score, _ in by_seat),
        forfeits=tuple(seat for seat, _, _, is_absent in by_seat if is_absent),
        leavers=tuple(seat for seat in result.leavers if seat in left) if result else (),
    )
    return with_disqualified_last(outcome, seats, disqualified_seats(match))


def with_places(sheet: Scoresheet, earlier: Scoresheet | None = None) -> list[SideScore]:
    """Chosen places are kept, and the other sides take those that are left, by score.

    Scores do not tell all of an `earlier` result. So whoever left it stays below those who played
    on, and a tie that was broken stays broken, for as long as their own scores are not changed.
    """
    before = [
        was if (was.scores, was.is_absent) == (side.scores, side.is_absent) else None
        for side, was in zip(sheet, earlier or sheet, strict=True)
    ]
    new_totals = {
        side.total for side, was in zip(sheet, before, strict=True) if not (was or side.is_absent)
    }

    def merit(side: SideScore, was: SideScore | None) -> tuple[int, ...]:
        if was and was.has_left:
            return (0, -(was.place or 0))
        return (1, side.total, -(was.place or 0) if was and side.total not in new_totals else 0)

    ranks = _places(sheet, [merit(*pair) for pair in zip(sheet, before, strict=True)])
    left = [bool(was and was.has_left and not was.is_absent) for was in before]
    stayed = zip(sheet, ranks, left, strict=True)
    last = max((rank for side, rank, gone in stayed if not (side.is_absent or gone)), default=0)
    return [
        replace(side, place=rank, has_left=gone and rank > last)
        for side, rank, gone in zip(sheet, ranks, left, strict=True)
    ]


def outcome_in(result: Result) -> Outcome:
    lists = (result.places, result.scores, result.forfeits, result.leavers)
    places, scores, forfeits, leavers = map(tuple, lists)
    tallies = tuple(map(tuple, result.tallies))
    return Outcome(Source(result.source), places, scores, forfeits, leavers, tallies=tallies)


def is_same(match: Match, result: Result, outcome: Outcome) -> bool:
    has_same_words = in_words(match, result) == in_words(match, outcome)
    return has_same_words and list(own_scores(result)) == list(own_scores(outcome))


def void_outcome(match: Match) -> Outcome:
    return Outcome(Source.VOID, places=(1,) * match.seat_count, scores=(0,) * match.seat_count)


def sheet_of(match: Match, scored: Scored) -> list[SideScore]:
    """With every place filled in, and counted among sides instead of seats."""
    seats = match.sides
    if isinstance(scored, ScoreReport):
        ranks, points, forfeits = map(tuple, (scored.places, scored.scores, scored.forfeits))
        scored = Outcome(Source.OVER_THE_BOARD, ranks, points, forfeits)
    scores, ranks = own_scores(scored), places([(-scored.places[own[0] - 1],) for own in seats])
    parts = [side.part for side in who_took_part(scored, seats)]
    return [
        SideScore(
            tuple(scores[seat - 1] for seat in own),
            rank,
            is_absent=part is Part.ABSENT,
            has_left=part is Part.FORFEITED,
        )
        for own, rank, part in zip(seats, ranks, parts, strict=True)
    ]


def left_to_scores(sheet: Scoresheet) -> Scoresheet:
    """The same sheet without its places, if the scores alone give them."""
    bare = [replace(side, place=None) for side in sheet]
    return bare if with_places(bare) == with_places(sheet) else sheet


def in_words(match: Match, scored: Scored | None) -> list[str]:
    """What each side got, such as "1st (12)"."""
    if scored is None:
        return ["playing"] * len(match.sides)
    if not isinstance(scored, ScoreReport) and scored.source == Source.VOID:
        return ["void"] * len(match.sides)
    return [str(side) for side in sheet_of(match, scored)]


def for_the_log(
    teams: Sequence[Lineup], words: Sequence[str]
) -> tuple[str, dict[str, audit.Detail]]:
    """The text and details that list each side with its words."""
    details: dict[str, audit.Detail] = {}
    for number, (team, got) in enumerate(zip(teams, words, strict=True), start=1):
        details |= {f"side_{number}": team.players, f"result_{number}": got}
    return "; ".join(f"{{side_{n}}} {{result_{n}}}" for n in range(1, len(teams) + 1)), details


def _check(sheet: Scoresheet, seats: Sequence[Sequence[int]]) -> None:
    if [len(side.scores) for side in sheet] != [len(own) for own in seats]:
        raise Refusal("bad_result", "Give one score for each player at this table.")
    came = [side for side in sheet if not side.is_absent]
    if any(not 0 <= (score or 0) <= MOST_POINTS for side in came for score in side.scores):
        raise Refusal("bad_result", f"A score is a whole number from 0 to {MOST_POINTS}.")
    if any(side.place is not None and not 1 <= side.place <= len(sheet) for side in came):
        raise Refusal("bad_result", f"The places at this table go from 1 to {len(sheet)}.")
    if len(came) < 2:
        return
    blanks = [score is None for side in came for score in side.scores]
    if all(blanks) and not any(side.place for side in came):
        raise Refusal("bad_result", "Give everyone a score or mark them absent, or choose places.")
    if any(blanks) and not all(blanks):
        raise Refusal(
            "bad_result",
            "A score is missing. Give everyone a score, even if it is 0, or mark them absent.",
        )


def _places(sheet: Scoresheet, merits: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    rated = list(zip(sheet, merits, strict=True))
    chosen = [side.place for side in sheet if side.place and not side.is_absent]
    taken = {place + tied for place in chosen for tied in range(chosen.count(place))}
    free = (place for place in count(1) if place not in taken)
    by_merit: dict[tuple[int, ...], int] = {}
    unplaced = (merit for side, merit in rated if not (side.place or side.is_absent))
    for merit in sorted(unplaced, reverse=True):
        by_merit.setdefault(merit, next(free))
    return places(
        [(0,) if side.is_absent else (1, -(side.place or by_merit[merit])) for side, merit in rated]
    )
