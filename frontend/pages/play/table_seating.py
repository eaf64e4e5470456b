"""What a casual table's page says of its seats while it waits, and of a rematch afterwards."""

from dataclasses import dataclass

from tournaments.language import listed
from tournaments.matches import hosting, rematches
from tournaments.matches.models import Match, Seat
from tournaments.matches.referee.state import Status
from tournaments.matches.rematches import Answer
from tournaments.matches.store import open_journal
from tournaments.players.models import Player

_ANSWERS = {
    Answer.ASKED: "has been asked.",
    Answer.DECLINED: "said no to the rematch.",
    Answer.LAPSED: "did not answer in time.",
}


@dataclass(frozen=True, slots=True)
class SeatNote:
    player: Player
    words: str
    holds_seat: bool
    """Whether a seat is theirs or is kept for them, so that the host could reopen it."""


@dataclass(frozen=True, slots=True)
class Seating:
    is_host: bool
    stands_in: bool
    has_open_seat: bool
    notes: list[SeatNote]

    @property
    def of_people(self) -> list[SeatNote]:
        return [one for one in self.notes if not one.player.is_house_bot]

    @property
    def of_bots(self) -> list[SeatNote]:
        return [one for one in self.notes if one.player.is_house_bot]

    @property
    def awaited(self) -> list[Player]:
        return [one.player for one in self.of_people if one.holds_seat]

    @property
    def awaited_names(self) -> str:
        return listed([player.name for player in self.awaited])


@dataclass(frozen=True, slots=True)
class Offer:
    answer: Answer
    """The viewer's."""
    rematch: Match
    maker: Seat | None
    declined_by: list[Seat]


@dataclass(frozen=True, slots=True)
class Team:
    seats: list[Seat]

    @property
    def taken(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.player_id]

    @property
    def has_room(self) -> bool:
        return len(self.taken) < len(self.seats)


def teams_at(match: Match) -> list[Team]:
    seats = list(match.seats.all())
    return [Team([seats[number - 1] for number in side]) for side in match.sides]


def seating_for(viewer: Player | None, match: Match) -> Seating | None:
    """Not for a visitor, who must not learn the names of those who have only been asked."""
    players = {seat.number: seat.player for seat in match.seats.all() if seat.player}
    if viewer is None or not (viewer in players.values() or viewer.pk == match.host_id):
        return None
    is_host = hosting.is_host(viewer, match)
    with open_journal(match.pk) as journal:
        absent = [seat.number for seat in hosting.absent_from(journal)]
    notes = [
        SeatNote(player, "is a bot." if player.is_house_bot else "is not at the table.", True)
        for number, player in players.items()
        if player != viewer and (number in absent or (is_host and player.is_house_bot))
    ]
    answers = rematches.answers_to(match) if match.rematch_of_id else {}
    asked = Player.objects.filter(pk__in=answers).exclude(pk=viewer.pk).order_by("pk")
    notes += [
        SeatNote(player, _ANSWERS[answer], answer is Answer.ASKED)
        for player in asked
        if (answer := answers[player.pk]) in _ANSWERS
    ]
    kept = sum(answer is Answer.ASKED for answer in answers.values())
    has_open_seat = len(players) + kept < match.seat_count
    return Seating(is_host, is_host and viewer.pk != match.host_id, has_open_seat, notes)


def offer_to(mine: Seat, match: Match) -> Offer | None:
    """A rematch that is being played, or has been, is no longer on offer."""
    unplayed = Match.objects.filter(status__in=(Status.WAITING, Status.ABANDONED))
    rematch = unplayed.filter(rematch_of=match).prefetch_related("seats").first()
    if rematch is None:
        return None
    answers = rematches.answers_now(rematch)
    accepted = [one for one, answer in answers.items() if answer is Answer.ACCEPTED]
    maker = rematch.host_id if rematch.host_id in accepted or not accepted else accepted[0]
    seat = next((seat for seat in match.seats.all() if seat.player_id == maker), None)
    declined = [
        one for one in match.seats.all() if answers.get(one.player_id or 0) is Answer.DECLINED
    ]
    return Offer(answers.get(mine.player_id or 0, Answer.DECLINED), rematch, seat, declined)
