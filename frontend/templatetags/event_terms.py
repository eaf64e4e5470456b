"""An event's terms in words: `{% load event_terms %}`."""

from django import template
from django.template import RequestContext

from frontend.held_codes import sees
from tournaments.events import wording
from tournaments.events.actions.setup.series import dates_to_come
from tournaments.events.entries import rating_limits
from tournaments.events.models import Event

register = template.Library()
register.filter("span", wording.span)
register.filter("in_words", wording.length)
register.filter("rating_limits", rating_limits.limits_in_words)


@register.simple_tag(takes_context=True)
def next_occurrence(context: RequestContext, event: Event) -> Event | None:
    """Not one that has been made more private, since its address would give it away."""
    if not event.recurrence_id:
        return None
    as_open = Event.Visibility.values[: Event.Visibility.values.index(event.visibility) + 1]
    coming = dates_to_come(event).filter(visibility__in=as_open).first()
    return coming if coming and sees(context.request, coming) else None
