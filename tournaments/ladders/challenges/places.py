"""The one way in which a ladder's order changes. The caller holds the ladder's lock."""

from django.db.models import F

from tournaments import clock
from tournaments.ladders.models import Challenge, Ladder, Move, Rung
from tournaments.players.models import Player


def put_on(ladder: Ladder, player: Player) -> Rung:
    rung = ladder.rungs.create(player=player, place=ladder.rungs.count() + 1)
    _record(rung, Move.Kind.JOINED, None, rung.place)
    return rung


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
