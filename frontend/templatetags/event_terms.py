"""An event's terms in words: `{% load event_terms %}`."""

from django import template

from tournaments.events import wording
from tournaments.events.entrants import rating_limits
from tournaments.events.models import Event

register = template.Library()
register.filter("span", wording.span)
register.filter("in_words", wording.length)
register.filter("rating_limits", rating_limits.limits_in_words)


@register.filter
def next_occurrence(event: Event) -> Event | None:
    """Not one that has been made more private, since its address would give it away."""
    if event.recurrence is None:
        return None
    as_open = Event.Visibility.values[: Event.Visibility.values.index(event.visibility) + 1]
    coming = event.recurrence.events.filter(status=Event.Status.SCHEDULED, visibility__in=as_open)
    return coming.exclude(pk=event.pk).first()
