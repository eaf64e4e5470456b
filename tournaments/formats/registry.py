"""Every format, by its key."""

from collections.abc import Mapping

from tournaments.formats.arena import Arena
from tournaments.formats.contract import Format, Standing
from tournaments.formats.double_elimination import DoubleElimination
from tournaments.formats.facts import Stage, once_per_stage
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.single_elimination import SingleElimination
from tournaments.formats.swiss import Swiss

_FORMATS = (Swiss(), RoundRobin(), SingleElimination(), DoubleElimination(), Arena())

FORMATS: Mapping[str, Format] = {item.key: item for item in _FORMATS}


def format_of(stage: Stage) -> Format:
    return FORMATS[stage.settings.format]


@once_per_stage
def standings_of(stage: Stage) -> tuple[Standing, ...]:
    return format_of(stage).standings(stage)
