"""Who is rated in a match, and at which places.

The rule is applied once to each revision of a result, and the match's `Posting` stores what it
gave. Rebuilds, fits, checks and seasons read that, so changing the rule changes no past rating.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db.models import prefetch_related_objects

from tournaments.matches.models import Match, Result
from tournaments.matches.participation import Part, who_took_part
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.referee.outcome import Source
from tournaments.matches.referee.state import Kind, SeatStatus
from tournaments.matches.store import open_journal
from tournaments.ratings.models import Posting

Exemption = Posting.Exemption


class RatedSides(NamedTuple):
    """The fields of a `Posting`. There are two sides or more, or none."""

    sides: Sequence[Sequence[int]] = ()
    places: Sequence[int] = ()
    exemption: str = ""

    def includes(self, player_id: int | None) -> bool:
        return any(player_id in side for side in self.sides)


def rated_sides_of(matches: Sequence[Match]) -> dict[str, RatedSides]:
    """By match id: as stored, or as it will be once the ledger has the match's latest result."""
    postings = Posting.objects.filter(match__in=[match.pk for match in matches])
    rows = postings.values_list("match", "result__revision", *RatedSides._fields)
    revisions = {row[0]: row[1] for row in rows}
    found = {match.pk: RatedSides() for match in matches}
    found |= {row[0]: RatedSides(*row[2:]) for row in rows}
    behind = [match for match in matches if revisions.get(match.pk, 0) < match.revision]
    prefetch_related_objects(behind, "results", "seats")
    ruled = [match for match in behind if any(one.decided_by_id for one in match.results.all())]
    prefetch_related_objects(ruled, "seats__player")
    for match in behind:
        for result in sorted(match.results.all(), key=lambda one: one.revision):
            if revisions.get(match.pk, 0) < result.revision <= match.revision:
                found[match.pk] = revise(found[match.pk], match, result)
    return found


def revise(earlier: RatedSides, match: Match, result: Result) -> RatedSides:
    """What is rated after one more revision. Prefetch the match's results and seats."""
    if not Kind(match.kind).is_competitive:
        return RatedSides()
    # What one side reported from a real board and another confirmed is nobody's ruling.
    is_agreed = result.source == Source.OVER_THE_BOARD and result.revision == 1
    ruler = None if is_agreed else result.decided_by_id
    if ruler and _own_seats(ruler, match):
        # Leaving the ratings as they were, it can neither win points nor wipe out a played loss.
        return earlier._replace(exemption=Exemption.OWN_RULING)
    idle = _seats_without_play(result)
    if len(idle) == match.seat_count:
        return RatedSides()
    if ruler:
        exempt, why = _never_played(match), Exemption.NOT_PLAYED
    else:
        exempt, why = _removed_by_an_opponent(match, result), Exemption.OWN_REMOVAL
    exempt -= idle
    sides, places = _sides(match, result, without=idle | exempt)
    return RatedSides(sides, places, why if exempt else "")


def _seats_without_play(result: Result) -> set[int]:
    return {side.seats[0].seat for side in who_took_part(result) if not side.part.has_played}


def _own_seats(player_id: int, match: Match) -> set[int]:
    """Their own, and those of their bot accounts."""
    return {
        seat.number
        for seat in match.seats.all()
        if seat.player and player_id in (seat.player_id, seat.player.owner_id)
    }


def _sides(
    match: Match, result: Result, without: Collection[int]
) -> tuple[list[list[int]], list[int]]:
    """A side counts only if all its seats do."""
    players = {
        seat.number: seat.player_id
        for seat in match.seats.all()
        if seat.player_id and seat.rated and seat.number not in without
    }
    all_sides = match.rules.sides(match.seat_count, match.options)
    whole = [side for side in all_sides if all(seat in players for seat in side)]
    if len(whole) < 2:
        return [], []
    places = [result.places[side[0] - 1] for side in whole]
    return [[players[seat] for seat in side] for side in whole], places


def _never_played(match: Match) -> set[int]:
    """The seats that a ruling cannot rate. The site cannot see who sat at a real board."""
    if match.is_over_the_board:
        return set()
    for result in match.results.all():
        idle = _seats_without_play(result)
        if result.decided_by_id is None and len(idle) < match.seat_count:
            return idle  # This saves reading the log.
    with open_journal(match.pk) as journal:
        state = journal.state
    return {
        seat.number
        for seat in state.seats
        if not state.has_started or seat.status is SeatStatus.ABSENT
    }


def _removed_by_an_opponent(match: Match, result: Result) -> set[int]:
    """The seats that were taken out of play by staff who play against them."""
    has_leavers = any(side.part is Part.FORFEITED for side in who_took_part(result))
    if not has_leavers or match.kind != Kind.EVENT:
        return set()
    removals = match.log.filter(kind=EntryKind.LEFT, body__has_key="by")
    side_of = {
        seat: side for side in match.rules.sides(match.seat_count, match.options) for seat in side
    }
    return {
        seat
        for seat, body in removals.values_list("seat", "body")
        if seat and (own := _own_seats(body["by"], match)) and own.isdisjoint(side_of[seat])
    }
