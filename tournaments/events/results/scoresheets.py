"""A result as a person writes it down, and as it is read back, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from games.contract import places
from games.refusal import Refusal
from tournaments.events import audit
from tournaments.events.entrants.roster import Lineup
from tournaments.events.models import Event, ScoreReport, TableMatch
from tournaments.formats.wording import ordinal
from tournaments.matches.models import Match, Result
from tournaments.matches.referee.outcome import Outcome, Source

MOST_POINTS = 9999

Scored = Outcome | Result | ScoreReport


@dataclass(frozen=True, slots=True)
class SideScore:
    scores: tuple[int | None, ...]
    """One for each of the side's players. None is a blank."""
    place: int | None = None
    """None leaves it to the score."""
    is_absent: bool = False

    @property
    def total(self) -> int:
        return sum(score or 0 for score in self.scores)

    def __str__(self) -> str:
        return "absent" if self.is_absent else f"{ordinal(self.place or 1)} ({self.total})"


Scoresheet = Sequence[SideScore]
"""In the order of `TableMatch.sides`."""


def find_match(event: Event, match_id: str) -> TableMatch:
    found = TableMatch.objects.filter(table__round__stage__event=event, match=match_id)
    played = found.select_related("match", "table__round__stage").first()
    if played is None:
        raise Refusal("no_such_match", "This event has no such match. Choose one from its results.")
    if played.table.replaced_by_id:
        raise Refusal(
            "table_replaced",
            "A correction has replaced this table. Undo that correction to bring it back.",
        )
    return played


def outcome_of(match: Match, sheet: Scoresheet, source: Source) -> Outcome:
    """With fewer than two sides there, it is a walkover whatever the source."""
    seats = _seats(match)
    _check(sheet, seats)
    is_played = sum(not side.is_absent for side in sheet) > 1
    by_seat = sorted(
        (seat, place, (score or 0) if is_played and not side.is_absent else 0, side.is_absent)
        for side, own, place in zip(sheet, seats, _places(sheet), strict=True)
        for seat, score in zip(own, side.scores, strict=True)
    )
    return Outcome(
        source if is_played else Source.WALKOVER,
        places([(-place,) for _, place, _, _ in by_seat]),
        scores=tuple(score for _, _, score, _ in by_seat),
        forfeits=tuple(seat for seat, _, _, is_absent in by_seat if is_absent),
    )


def void_outcome(match: Match) -> Outcome:
    return Outcome(Source.VOID, places=(1,) * match.seat_count, scores=(0,) * match.seat_count)


def sheet_of(match: Match, scored: Scored) -> list[SideScore]:
    """With every place filled in, and counted among sides instead of seats."""
    seats = _seats(match)
    ranks = places([(-scored.places[own[0] - 1],) for own in seats])
    return [
        SideScore(
            tuple(scored.scores[seat - 1] for seat in own),
            rank,
            is_absent=any(seat in scored.forfeits for seat in own),
        )
        for own, rank in zip(seats, ranks, strict=True)
    ]


def left_to_scores(sheet: Scoresheet) -> Scoresheet:
    """The same sheet without its places, if the scores alone give them."""
    bare = [replace(side, place=None) for side in sheet]
    return bare if _places(bare) == _places(sheet) else sheet


def in_words(match: Match, scored: Scored | None) -> list[str]:
    """What each side got, such as "1st (12)"."""
    if scored is None:
        return ["playing"] * len(_seats(match))
    if not isinstance(scored, ScoreReport) and scored.source == Source.VOID:
        return ["void"] * len(_seats(match))
    return [str(side) for side in sheet_of(match, scored)]


def for_the_log(
    teams: Sequence[Lineup], words: Sequence[str]
) -> tuple[str, dict[str, audit.Detail]]:
    """The text and details that list each side with its words."""
    details: dict[str, audit.Detail] = {}
    for number, (team, got) in enumerate(zip(teams, words, strict=True), start=1):
        details |= {f"side_{number}": team.players, f"result_{number}": got}
    return "; ".join(f"{{side_{n}}} {{result_{n}}}" for n in range(1, len(teams) + 1)), details


def _seats(match: Match) -> tuple[tuple[int, ...], ...]:
    return match.rules.sides(match.seat_count, match.options)


def _check(sheet: Scoresheet, seats: Sequence[Sequence[int]]) -> None:
    if [len(side.scores) for side in sheet] != [len(own) for own in seats]:
        raise Refusal("bad_result", "Give one score for each player at this table.")
    came = [side for side in sheet if not side.is_absent]
    if any(not 0 <= (score or 0) <= MOST_POINTS for side in came for score in side.scores):
        raise Refusal("bad_result", f"A score is a whole number from 0 to {MOST_POINTS}.")
    if any(side.place is not None and not 1 <= side.place <= len(sheet) for side in came):
        raise Refusal("bad_result", f"The places at this table go from 1 to {len(sheet)}.")
    has_blank = any(all(score is None for score in side.scores) for side in came)
    if has_blank and len(came) > 1 and not any(side.place for side in came):
        raise Refusal("bad_result", "Give everyone a score or mark them absent, or choose places.")


def _places(sheet: Scoresheet) -> tuple[int, ...]:
    """Chosen places are kept, and the other sides take those that are left, by score."""
    came = [side for side in sheet if not side.is_absent]
    chosen = [side.place for side in came if side.place]
    taken = {place + tied for place in chosen for tied in range(chosen.count(place))}
    free = (place for place in count(1) if place not in taken)
    by_score: dict[int, int] = {}
    for total in sorted((side.total for side in came if not side.place), reverse=True):
        by_score.setdefault(total, next(free))
    return places(
        [(0,) if side.is_absent else (1, -(side.place or by_score[side.total])) for side in sheet]
    )
