"""The stretches of time that a player must keep free for an event."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from tournaments.events.driver.reminders import LONG_WAIT_S
from tournaments.events.models import Event
from tournaments.events.reads.timetable import fixed_time
from tournaments.events.settings import durations
from tournaments.events.settings.durations import USUAL_FIELD
from tournaments.events.settings.terms import Terms
from tournaments.formats import plan
from tournaments.formats.registry import FORMATS

LARGE_FIELD = 500
_ALL_PLAY_ALL = "round-robin"


class Sitting(NamedTuple):
    name: str
    starts_at: datetime
    length_ms: int
    is_first: bool = True


def sittings_of(event: Event, terms: Terms) -> list[Sitting]:
    """The whole event or, if its rounds are hours apart, each round of every stage."""
    starts_at = min(terms.starts_at, event.started_at or terms.starts_at)
    entrants = max(terms.min_entrants, event.entries.filter(is_waiting=False).count())
    is_spread = max(terms.round_every_s or 0, terms.break_s) >= LONG_WAIT_S
    if event.is_yet_to_start:
        # The first to join must keep free what the last one will make it take.
        has_few_rounds = all(stage["format"] != _ALL_PLAY_ALL for stage in terms.stages)
        likely = LARGE_FIELD if has_few_rounds and not is_spread else USUAL_FIELD
        entrants = terms.max_entrants or max(entrants, 0 if event.has_closed else likely)
    if is_spread:
        return list(_rounds(event, terms, starts_at, entrants))
    length_ms = durations.longest_ms(terms, entrants) or durations.expected_ms(terms, entrants)
    return [Sitting(terms.name, starts_at, length_ms)]


def _rounds(event: Event, terms: Terms, starts_at: datetime, entrants: int) -> Iterator[Sitting]:
    begun = dict(event.stages.exclude(number=1).values_list("number", "starts_at"))
    for number, stage in enumerate(terms.stages, start=1):
        settings = plan.read_settings(stage)
        chosen, starts_at = FORMATS[settings.format], begun.get(number) or starts_at
        rounds = plan.rounds_for(settings, entrants)
        title = f"{terms.name}, {chosen.name.lower()}" if number > 1 else terms.name
        if rounds is None:
            length_ms = durations.expected_ms(replace(terms, stages=[stage]), entrants)
        else:
            matches_ms = settings.series * durations.stage_match_ms(terms, settings)
            length_ms = (terms.round_cap_s or 0) * 1000 or matches_ms
        step = event.real(length_ms + terms.break_s * 1000)
        count = 1 if rounds is None else rounds
        is_fixed = terms.round_every_s and rounds is not None
        times = [
            fixed_time(event, starts_at, past) if is_fixed else starts_at + past * step
            for past in range(count + 1)
        ]
        for past, moment in enumerate(times[:-1]):
            name = title if rounds is None else f"{title}, round {past + 1}"
            yield Sitting(name, moment, length_ms, is_first=number == 1 and past == 0)
        starts_at, entrants = times[-1], min(entrants, settings.qualify or entrants)
