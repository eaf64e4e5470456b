"""The order that a ladder would have, had every result been what it is now from the first."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import F

from tournaments.players.models import Player
from tournaments.ranked.models import Challenge, Ladder, Move


def true_order(ladder: Ladder) -> list[int]:
    """Player ids from the top.

    Those who are off the ladder keep their spot in it: a match that they were playing is still
    for that spot, and a ban may be lifted.
    """
    order: list[int] = []
    gone: set[int] = set()
    for step in _steps(ladder):
        if isinstance(step, Challenge):
            _climb(order, step.challenger_id, step.defender_id)
        elif step.to_place is None:
            gone.add(step.player_id)
        elif step.kind == Move.Kind.RESTORED:
            gone.discard(step.player_id)
        else:
            _put(order, gone, step.player_id, step.to_place)
    return order


def true_place(ladder: Ladder, player: Player) -> int:
    """Among those who are on the ladder now, with every win counted that has been stored."""
    order = true_order(ladder)
    return ladder.rungs.filter(player__in=order[: order.index(player.pk)]).count() + 1


def _steps(ladder: Ladder) -> Iterator[Move | Challenge]:
    """The moves that no result caused, and the challenges that are won as things stand."""
    won = ladder.challenges.filter(winner=F("challenger")).order_by("ended_at", "pk").in_bulk()
    moves = list(ladder.moves.exclude(kind=Move.Kind.CORRECTED).order_by("pk"))
    climbed = {move.challenge_id for move in moves if move.kind == Move.Kind.WON}
    # These moved nobody then: a later correction gave the win, or the winner was higher already.
    without_move = [one for one in reversed(won.values()) if one.pk not in climbed]
    for move in moves:
        while without_move and _ended_before(without_move[-1], move.created_at):
            yield without_move.pop()
        if move.kind != Move.Kind.WON:
            yield move
        elif move.challenge_id in won:
            yield won[move.challenge_id]
    yield from reversed(without_move)


def _ended_before(challenge: Challenge, moment: datetime) -> bool:
    return challenge.ended_at is not None and challenge.ended_at < moment


def _climb(order: list[int], challenger: int, defender: int) -> None:
    if challenger in order and defender in order[: order.index(challenger)]:
        order.remove(challenger)
        order.insert(order.index(defender), challenger)


def _put(order: list[int], gone: set[int], player: int, place: int) -> None:
    """Joining, or being placed by an organizer."""
    if player in order:
        order.remove(player)
    gone.discard(player)
    below = [other for other in order if other not in gone][place - 1 :]
    order.insert(order.index(below[0]) if below else len(order), player)
