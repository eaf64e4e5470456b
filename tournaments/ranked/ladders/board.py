"""A ladder's rungs as one viewer sees them."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from tournaments.core import clock
from tournaments.players.models import Player
from tournaments.ranked.ladders.eligibility import Obstacle, Situation
from tournaments.ranked.ladders.listings import recent_form
from tournaments.ranked.models import Challenge, Move, Rung

CLIMB_SHOWS_FOR = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Row:
    rung: Rung
    is_mine: bool
    can_challenge: bool
    obstacle: Obstacle | None
    """Only for those above the viewer."""
    away_until: datetime | None
    defending: list[Challenge]
    form: list[bool]
    climbed: int


def rows_of(situation: Situation, viewer: Player | None) -> list[Row]:
    ladder = situation.ladder
    rungs = list(ladder.rungs.select_related("player"))
    mine = next((rung for rung in rungs if rung.player == viewer), None)
    form = recent_form(ladder)
    wins = ladder.moves.filter(kind=Move.Kind.WON, created_at__gt=clock.now() - CLIMB_SHOWS_FOR)
    started = dict(wins.order_by("-pk").values_list("player", "from_place"))

    def row(rung: Rung) -> Row:
        is_above = mine is not None and rung.place < mine.place and not ladder.closed_at
        obstacle = situation.obstacle(mine, rung) if mine and is_above else None
        return Row(
            rung=rung,
            is_mine=rung is mine,
            can_challenge=is_above and obstacle is None,
            obstacle=obstacle,
            away_until=situation.away_until.get(rung.player_id),
            defending=[one for one in situation.open if one.defender_id == rung.player_id],
            form=form[rung.player_id],
            climbed=max(0, (started.get(rung.player_id) or 0) - rung.place),
        )

    return [row(rung) for rung in rungs]
