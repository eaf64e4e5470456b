"""An event played through with results drawn by chance. Nothing is stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.pages.events.access import for_referees
from frontend.pages.organize.setup.forecast import Forecast, likely_field
from tournaments.events.models import Event
from tournaments.events.reads.lineups import read_roster
from tournaments.events.reads.seeding import seed_order
from tournaments.events.settings.sample_draws import Sample, draw_sample
from tournaments.events.settings.terms import FEWEST_ENTRANTS, MOST_ENTRANTS
from tournaments.formats.registry import format_of
from tournaments.formats.report import count_repeats
from tournaments.players.models import Player

MINUTE_MS = 60_000


class RehearsalForm(forms.Form):
    entrants = forms.IntegerField(
        label="Entrants", min_value=FEWEST_ENTRANTS, max_value=MOST_ENTRANTS, required=False
    )
    minutes = forms.IntegerField(
        label="Minutes a match", min_value=1, max_value=600, required=False
    )


@dataclass(frozen=True, slots=True)
class SampleRound:
    name: str
    tables: list[tuple[str, list[str]]]
    """Each label, with the names in seat order."""
    byes: list[str]


@require_safe
@for_referees
def rehearsal(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    names = seeded_names(event)
    form = RehearsalForm(request.GET)
    asked = form.cleaned_data if form.is_valid() else {}
    entrants = asked.get("entrants") or likely_field(event, len(names))
    forecast = Forecast(event, entrants, (asked.get("minutes") or 0) * MINUTE_MS or None)
    form.fields["entrants"].widget.attrs["placeholder"] = entrants
    form.fields["minutes"].widget.attrs["placeholder"] = -(-forecast.match_ms // MINUTE_MS)
    sample = draw_sample(forecast.plan, entrants, seed=event.pk)
    # A second meeting is ordinary in a bracket.
    for_points = ([one for one in stage.tables if not one.advance] for stage in sample.stages)
    context = {
        "event": event,
        "form": form,
        "forecast": forecast,
        "sample": sample,
        "rounds": list(sample_rounds(sample, names)),
        "repeats": sum(map(count_repeats, for_points)),
    }
    return render(request, "setup/rehearsal.html", context)


def seeded_names(event: Event) -> list[str]:
    """Those who are alone in a team event will share places, so only whole teams are named."""
    roster = read_roster(event)
    teams = [roster[entry_id] for entry_id in seed_order(event) if entry_id in roster]
    names = [team.name for team in teams if team.headcount == event.team_size]
    size = -(-sum(team.headcount for team in teams) // event.team_size)
    return names + [f"Entrant {seed}" for seed in range(len(names) + 1, size + 1)]


def sample_rounds(sample: Sample, names: list[str]) -> Iterator[SampleRound]:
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
