"""How a challenge ends, and what that does to the places."""

from tournaments.core import clock
from tournaments.matches.models import Result
from tournaments.matches.participation import Part, who_took_part
from tournaments.messages import Message, Wording, sentences
from tournaments.players.models import Player
from tournaments.ranked.ladders import news, places, timetable
from tournaments.ranked.ladders.history import true_order, true_place
from tournaments.ranked.models import Challenge, Move

Ending = Challenge.Ending

_CORRECTED = Wording("challenge.corrected", "A result has been corrected.")
_PLACE = Wording("ladder.place", "You are number {place}.")
_NO_PLACE = Wording("ladder.no-place", "You are no longer on the ladder.")


def end(challenge: Challenge, ending: Ending, winner: Player | None = None) -> None:
    challenge.status, challenge.ended_at = Challenge.Status.ENDED, clock.now()
    challenge.ending, challenge.winner = ending, winner
    timetable.clear_offer(challenge)
    timetable.store(challenge)
    if challenge.was_won:
        _climb(challenge)
    _announce(challenge, by_mail=ending not in (Ending.PLAYED, Ending.TIED))


def cut_short(challenge: Challenge) -> None:
    """Calls a challenge off, unless its table has opened: then the match decides it."""
    if challenge.awaits_match:
        end(challenge, Ending.CALLED_OFF)
    elif result := Result.objects.current().filter(match__challenge=challenge).first():
        follow_result(challenge, result)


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
    parts = {side.part for side in who_took_part(result)}
    if Part.VOID in parts:
        return Ending.VOID, None
    if parts == {Part.ABSENT}:
        return Ending.DESERTED, None
    if len(set(result.places)) == 1:
        return Ending.TIED, challenge.defender
    first = result.match.seats.get(number=result.places.index(1) + 1)
    winner = next(player for player in challenge.players if player.pk == first.player_id)
    return Ending.WALKOVER if Part.UNOPPOSED in parts else Ending.PLAYED, winner


def _climb(challenge: Challenge) -> None:
    """To the place that the defender has now, or would have. A win never moves anyone down."""
    rungs = challenge.ladder.rungs
    challenger, defender = (rungs.filter(player=one).first() for one in challenge.players)
    if challenger:
        place = defender.place if defender else true_place(challenge.ladder, challenger.player)
        places.move(challenger, min(challenger.place, place), Move.Kind.WON, challenge)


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
    ladder = challenge.ladder
    if ladder.is_hidden:  # The news would name it, and lead to a page that is gone.
        return
    held = dict(ladder.rungs.filter(player__in=challenge.players).values_list("player", "place"))
    for player in challenge.players:
        place = _PLACE(place=held[player.pk]) if player.pk in held else _NO_PLACE()
        word = sentences(preface, news.verdict(challenge), place)
        news.tell_of(challenge, player, "challenge-ended", word, by_mail=by_mail)
