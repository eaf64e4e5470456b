"""What to expect of an event with a field of some size."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from tournaments.events.models import Event
from tournaments.events.settings import durations
from tournaments.events.settings.durations import USUAL_FIELD
from tournaments.events.settings.terms import Terms, cautions
from tournaments.formats.plan import read_settings
from tournaments.formats.settings import Settings


def likely_field(event: Event, entrants: int) -> int:
    """The field as it is or, while there is next to none, as large as it may get."""
    if entrants >= event.min_entrants:
        return entrants
    return event.max_entrants or max(USUAL_FIELD, event.min_entrants)


@dataclass(frozen=True)
class Forecast:
    event: Event
    terms: Terms
    entrants: int
    given_match_ms: int | None = None

    @cached_property
    def plan(self) -> list[Settings]:
        return [read_settings(stage) for stage in self.terms.stages]

    @property
    def match_ms(self) -> int:
        return self.given_match_ms or durations.stage_match_ms(self.terms, self.plan[0])

    @cached_property
    def expected_ms(self) -> int:
        return durations.expected_ms(self.terms, self.entrants, self.given_match_ms)

    @property
    def ends_at(self) -> datetime:
        return self._after(self.expected_ms)

    @cached_property
    def latest_at(self) -> datetime | None:
        longest_ms = durations.longest_ms(self.terms, self.entrants)
        return self._after(longest_ms) if longest_ms and longest_ms > self.expected_ms else None

    @cached_property
    def cautions(self) -> list[str]:
        found = cautions(self.terms.stages, self.entrants)
        cap_s, first = self.terms.round_cap_s, self.plan[0]
        if cap_s and first.series * self.match_ms > cap_s * 1000:
            found.append("The time cap will often cut a match short. Consider a longer one.")
        return found

    def _after(self, event_ms: int) -> datetime:
        """Up to the next minute, as the length beside it is."""
        length = self.event.real(event_ms + -event_ms % 60_000)
        return (self.event.started_at or self.event.starts_at) + length
