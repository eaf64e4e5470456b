"""Whether an event can take anyone more."""

from math import inf

from tournaments.core import clock
from tournaments.events.models import Event
from tournaments.events.reads.outline import Outline
from tournaments.formats.facts import GONE


def admits_late_entry(outline: Outline) -> bool:
    return not outline.event.closes_at and has_room_in_draws(outline)


def has_room_in_draws(outline: Outline) -> bool:
    """Whether the format could take one more, whatever the registration says."""
    if not outline.event.is_running or (stage := outline.current).number > 1:
        return False
    return stage.format.admits(outline.extent_of(stage), outline.stage_ms(stage, clock.now()))


def free_places(event: Event) -> float:
    """Someone without a partner holds a whole place, so there is room for the one they invite."""
    if event.max_entrants is None:
        return inf
    taken = event.entries.filter(is_waiting=False).exclude(status__in=GONE).count()
    return event.max_entrants - taken
