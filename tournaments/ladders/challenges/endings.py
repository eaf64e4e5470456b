"""How a challenge ends, and what that does to the places."""

from tournaments import clock
from tournaments.events.organizations.roles import ORGANIZING_ROLES
from tournaments.ladders.challenges import news, places, timetable
from tournaments.ladders.challenges.changes import involving
from tournaments.ladders.models import Challenge, Move, Rung
from tournaments.matches.models import Result
from tournaments.matches.referee.outcome import Source
from tournaments.messages import Message, Wording, sentences
from tournaments.players.models import Player

Ending = Challenge.Ending

_CORRECTED = Wording("challenge.corrected", "A result has been corrected.")
_TOO_LATE = Wording(
    "challenge.corrected-too-late",
    "A result was corrected too late to move places by itself. Move players if need be.",
)
_PLACE = Wording("ladder.place", "You are number {place}.")


def end(challenge: Challenge, ending: Ending, winner: Player | None = None) -> None:
    challenge.status, challenge.ended_at = Challenge.Status.ENDED, clock.now()
    challenge.ending, challenge.winner = ending, winner
    timetable.clear_offer(challenge)
    timetable.store(challenge)
    if challenge.was_won:
        _climb(challenge, Move.Kind.WON)
    _announce(challenge, by_mail=ending not in (Ending.PLAYED, Ending.TIED))


def cut_short(challenge: Challenge) -> None:
    """Calls an open challenge off, unless its match has a result that no worker has read yet."""
    if result := Result.objects.current().filter(match__challenge=challenge).first():
        follow_result(challenge, result)
    else:
        end(challenge, Ending.CALLED_OFF)


def follow_result(challenge: Challenge, result: Result) -> None:
    """Ends the challenge, or amends its ending if the result is a later revision."""
    ending, winner = read_result(challenge, result)
    challenge.revision = result.revision
    if challenge.ended_at is None:
        end(challenge, ending, winner)
    elif (ending, winner) != (challenge.ending, challenge.winner):
        had_won = challenge.was_won
        challenge.ending, challenge.winner = ending, winner
        if challenge.was_won != had_won:
            _correct_places(challenge)
        _announce(challenge, _CORRECTED())


def read_result(challenge: Challenge, result: Result) -> tuple[Ending, Player | None]:
    if result.source == Source.VOID:
        return Ending.VOID, None
    if len(result.forfeits) == len(result.places):
        return Ending.DESERTED, None
    if len(set(result.places)) == 1:
        return Ending.TIED, challenge.defender
    first = result.match.seats.get(number=result.places.index(1) + 1)
    winner = next(player for player in challenge.players if player.pk == first.player_id)
    return Ending.WALKOVER if result.source == Source.WALKOVER else Ending.PLAYED, winner


def _rungs(challenge: Challenge) -> list[Rung]:
    return [challenge.ladder.rungs.get(player=player) for player in challenge.players]


def _climb(challenge: Challenge, kind: Move.Kind) -> None:
    """To the place that the defender has now. A win never moves anyone down the ladder."""
    challenger, defender = _rungs(challenge)
    places.move(challenger, min(challenger.place, defender.place), kind, challenge)


def _correct_places(challenge: Challenge) -> None:
    ladder = challenge.ladder
    if ladder.closed_at:
        return
    if _is_overtaken(challenge):
        staff = ladder.organization.memberships.filter(role__in=ORGANIZING_ROLES)
        news.tell(
            ladder,
            [one.player for one in staff.select_related("player")],
            "ladder-review",
            _TOO_LATE(),
            path=challenge.get_absolute_url(),
            by_mail=True,
        )
    elif challenge.was_won:
        _climb(challenge, Move.Kind.CORRECTED)
    elif climb := challenge.moves.order_by("pk").last():
        assert climb.from_place is not None
        assert climb.to_place is not None
        challenger, _ = _rungs(challenge)
        back = challenger.place + max(0, climb.from_place - climb.to_place)
        places.move(challenger, min(back, ladder.rungs.count()), Move.Kind.CORRECTED, challenge)


def _is_overtaken(challenge: Challenge) -> bool:
    """Whether either player's place has been settled anew since the challenge ended."""
    ladder, since = challenge.ladder, challenge.ended_at
    decided = ladder.challenges.filter(involving(*challenge.players), ended_at__gt=since)
    moved = ladder.moves.filter(player__in=challenge.players, created_at__gt=since)
    return (
        decided.exclude(winner=None).exists()
        or moved.exclude(challenge=challenge).exists()
        or ladder.rungs.filter(player__in=challenge.players).count() < len(challenge.players)
    )


def _announce(
    challenge: Challenge, preface: Message | None = None, *, by_mail: bool = True
) -> None:
    for rung in challenge.ladder.rungs.filter(player__in=challenge.players):
        word = sentences(preface, news.verdict(challenge), _PLACE(place=rung.place))
        news.tell_of(challenge, rung.player, "challenge-ended", word, by_mail=by_mail)
