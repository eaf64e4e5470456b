"""How a challenge ends, and what that does to the places."""

from tournaments import clock
from tournaments.ladders.challenges import news, places, timetable
from tournaments.ladders.challenges.history import true_order
from tournaments.ladders.models import Challenge, Move
from tournaments.matches.models import Result
from tournaments.matches.referee.outcome import Source
from tournaments.messages import Message, Wording, sentences
from tournaments.players.models import Player

Ending = Challenge.Ending

_CORRECTED = Wording("challenge.corrected", "A result has been corrected.")
_PLACE = Wording("ladder.place", "You are number {place}.")


def end(challenge: Challenge, ending: Ending, winner: Player | None = None) -> None:
    challenge.status, challenge.ended_at = Challenge.Status.ENDED, clock.now()
    challenge.ending, challenge.winner = ending, winner
    timetable.clear_offer(challenge)
    timetable.store(challenge)
    if challenge.was_won:
        _climb(challenge)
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


def _climb(challenge: Challenge) -> None:
    """To the place that the defender has now. A win never moves anyone down the ladder."""
    challenger, defender = (challenge.ladder.rungs.get(player=one) for one in challenge.players)
    places.move(challenger, min(challenger.place, defender.place), Move.Kind.WON, challenge)


def _correct_places(challenge: Challenge) -> None:
    """Whatever has happened since, and on a closed ladder too."""
    ladder = challenge.ladder
    challenge.save(update_fields=["ending", "winner"])
    for rung in places.correct_order(challenge, true_order(ladder)):
        if rung.player not in challenge.players:
            word = sentences(_CORRECTED(), _PLACE(place=rung.place))
            news.tell(ladder, [rung.player], "ladder-place", word)


def _announce(
    challenge: Challenge, preface: Message | None = None, *, by_mail: bool = True
) -> None:
    for rung in challenge.ladder.rungs.filter(player__in=challenge.players):
        word = sentences(preface, news.verdict(challenge), _PLACE(place=rung.place))
        news.tell_of(challenge, rung.player, "challenge-ended", word, by_mail=by_mail)
