"""An event played through with results drawn by chance, under its entrants' names."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from tournaments.events.models import Event
from tournaments.events.reads.cache import cached, version_of
from tournaments.events.reads.forecast import Forecast, likely_field
from tournaments.events.reads.lineups import read_roster
from tournaments.events.reads.seeding import seed_order
from tournaments.events.settings.sample_draws import LARGEST_SAMPLE, Sample, draw_sample
from tournaments.events.settings.terms import Terms
from tournaments.formats.registry import format_of

ROWS_AN_ENTRANT = 20
"""Drawing an entrant's rounds takes as long as reading that many rows."""


class SampleRound(NamedTuple):
    name: str
    tables: list[tuple[str, list[str]]]
    """Each label, with the names in seat order."""
    byes: list[str]


class EventRehearsal(NamedTuple):
    forecast: Forecast
    sample: Sample
    rounds: list[SampleRound]


def rehearse_event(
    event: Event, terms: Terms, entrants: int | None = None, match_ms: int | None = None
) -> EventRehearsal:
    version = version_of(event)
    names = cached(version, "seeded-names", lambda: _seeded_names(event))
    forecast = Forecast(event, terms, entrants or likely_field(event, len(names)), match_ms)
    drawn = forecast.plan, min(forecast.entrants, LARGEST_SAMPLE)
    sample = cached(version, ("sample", drawn), lambda: draw_sample(*drawn, seed=event.pk))
    return EventRehearsal(forecast, sample, list(_rounds(sample, names)))


def _seeded_names(event: Event) -> list[str]:
    """Those who are alone in a team event will share places, so only whole teams are named."""
    roster = read_roster(event)
    teams = [roster[entry] for entry in seed_order(event) if entry in roster]
    names = [team.name for team in teams if team.headcount == event.team_size]
    size = -(-sum(team.headcount for team in teams) // event.team_size)
    return names + [f"Entrant {seed}" for seed in range(len(names) + 1, size + 1)]


def _rounds(sample: Sample, names: list[str]) -> Iterator[SampleRound]:
    def name(seed: int) -> str:
        return names[seed - 1] if seed <= len(names) else f"Entrant {seed}"

    for stage in sample.stages:
        chosen = format_of(stage)
        prefix = f"{chosen.name}: " if len(sample.stages) > 1 else ""
        for number, drawn in groupby(stage.tables, key=lambda table: table.round):
            tables = list(drawn)
            yield SampleRound(
                f"{prefix}Round {number}" if chosen.has_rounds else "The first tables",
                [(one.label, list(map(name, one.sides))) for one in tables if not one.is_bye],
                [name(one.sides[0]) for one in tables if one.is_bye],
            )
