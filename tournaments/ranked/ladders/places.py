"""The one way in which a ladder's order changes. The caller holds the ladder's lock."""

from collections.abc import Sequence

from django.db.models import F

from tournaments.core import clock
from tournaments.players.models import Player
from tournaments.ranked.models import Challenge, Ladder, Move, Rung


def put_on(ladder: Ladder, player: Player) -> Rung:
    rung = ladder.rungs.create(player=player, place=ladder.rungs.count() + 1)
    _record(rung, Move.Kind.JOINED, None, rung.place)
    return rung


def put_back(ladder: Ladder, player: Player, place: int) -> None:
    ladder.rungs.filter(place__gte=place).update(place=F("place") + 1)
    _record(ladder.rungs.create(player=player, place=place), Move.Kind.RESTORED, None, place)


def take_off(rung: Rung, kind: Move.Kind) -> None:
    _record(rung, kind, rung.place, None)
    rung.delete()
    rung.ladder.rungs.filter(place__gt=rung.place).update(place=F("place") - 1)


def move(rung: Rung, place: int, kind: Move.Kind, challenge: Challenge | None = None) -> None:
    if place == rung.place:
        return
    between = rung.ladder.rungs.filter(place__range=sorted([place, rung.place]))
    between.update(place=F("place") + (1 if place < rung.place else -1))
    _record(rung, kind, rung.place, place, challenge)
    rung.place = place
    rung.save(update_fields=["place"])


def correct_order(challenge: Challenge, order: Sequence[int]) -> list[Rung]:
    """Puts the players in this order after a result has changed. Gives those who have moved."""
    rungs = challenge.ladder.rungs.select_related("player")
    before = list(rungs.values_list("player", flat=True))
    now, on_it = list(before), set(before)
    wanted = {player: index for index, player in enumerate(filter(on_it.__contains__, order))}
    # The challenger goes first, since that one move is usually all that it takes.
    for player in (challenge.challenger_id, *wanted):
        if player in wanted and now[wanted[player]] != player:
            move(rungs.get(player=player), wanted[player] + 1, Move.Kind.CORRECTED, challenge)
            now.remove(player)
            now.insert(wanted[player], player)
    return [rung for rung in rungs.all() if before[rung.place - 1] != rung.player_id]


def _record(
    rung: Rung,
    kind: Move.Kind,
    from_place: int | None,
    to_place: int | None,
    challenge: Challenge | None = None,
) -> None:
    Move.objects.create(
        ladder_id=rung.ladder_id,
        player_id=rung.player_id,
        kind=kind,
        from_place=from_place,
        to_place=to_place,
        challenge=challenge,
        created_at=clock.now(),
    )
