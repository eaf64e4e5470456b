"""How large a field a plan can take. The work of running a stage grows with its seats."""

from bisect import bisect_left
from collections.abc import Sequence

from tournaments.formats.registry import FORMATS
from tournaments.formats.settings import FIELDS, Settings


def overflow(plan: Sequence[Settings], entrants: int, most_seats: int) -> str:
    """Why this many cannot play it, with how many can and what to change. Nothing if they can."""
    if not (reason := _obstacle(plan, entrants, most_seats)):
        return ""
    # Every field that is smaller than the first one to be refused is taken.
    refused = bisect_left(
        range(entrants), True, lo=1, key=lambda size: bool(_obstacle(plan, size, most_seats))
    )
    return f"This format takes at most {refused - 1:,} entrants. {reason}"


def _obstacle(plan: Sequence[Settings], entrants: int, most_seats: int) -> str:
    for number, settings in enumerate(plan, 1):
        chosen, which = FORMATS[settings.format], f"stage {number}" if len(plan) > 1 else "it"
        if not chosen.takes(settings, entrants):
            return (
                f"With more, {which} would need over {FIELDS['rounds'].high} rounds for everyone to"
                " meet. The organizer can add groups, set the number of rounds, or choose Swiss."
            )
        if chosen.seats(settings, entrants) * settings.series > most_seats:
            return (
                f"With more, {which} would pass this site's limit of {most_seats:,} seats in all"
                " its matches. The organizer can choose fewer rounds, or fewer matches per table."
            )
        entrants = min(entrants, settings.qualify or entrants)
    return ""
