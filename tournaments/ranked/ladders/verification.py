"""Rebuilds each ladder's order from its moves, and each challenge's ending from its match."""

from collections.abc import Iterator

from tournaments.ranked.ladders.endings import read_result
from tournaments.ranked.models import Challenge, Ladder


def differences() -> Iterator[str]:
    for ladder in Ladder.objects.order_by("pk"):
        yield from _order_differences(ladder)
    # One that is due has a result that is still on its way.
    played = Challenge.objects.filter(revision__gt=0, due_at=None).select_related("match")
    for challenge in played.iterator():
        result = challenge.match.result if challenge.match else None
        if result is None or result.due_at:
            continue
        if read_result(challenge, result) != (challenge.ending, challenge.winner):
            yield f"Challenge {challenge.pk}: its ending differs from its match's result."


def _order_differences(ladder: Ladder) -> Iterator[str]:
    order: list[int] = []
    for move in ladder.moves.order_by("pk").iterator():
        place = order.index(move.player_id) + 1 if move.player_id in order else None
        if place != move.from_place:
            yield f"Ladder {ladder.pk}: move {move.pk} starts where its player was not."
            return
        if move.from_place:
            order.remove(move.player_id)
        if move.to_place:
            order.insert(move.to_place - 1, move.player_id)
    if list(ladder.rungs.values_list("place", "player")) != list(enumerate(order, start=1)):
        yield f"Ladder {ladder.pk}: the order differs from what its moves give."
