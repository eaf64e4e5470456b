"""Pieces of the staff's pages: `{% load manage %}`."""

from fractions import Fraction
from typing import Any

from django import template
from django.template.context import RequestContext
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tournaments.events.models import Event
from tournaments.language import figure

SEAT_COLOURS = 5
TABS = {
    "Overview": "event-manage",
    "Entrants": "event-entrants",
    "Control room": "event-control",
    "Results": "event-results",
    "Share": "event-share",
    "Log": "event-audit",
}

register = template.Library()


@register.simple_tag(takes_context=True)
def manage_tabs(context: RequestContext, event: Event) -> list[dict[str, Any]]:
    """The current one has the longest path that leads here."""
    paths = {label: reverse(route, args=[event.pk]) for label, route in TABS.items()}
    current = max(filter(context.request.path.startswith, paths.values()), key=len, default=None)
    return [
        {"label": label, "path": path, "is_current": path == current}
        for label, path in paths.items()
    ]


@register.filter
def emblem_colour(organization_id: int) -> int:
    """One of the seats' colours, always the same."""
    return organization_id % SEAT_COLOURS + 1


@register.filter
def spaced(code: str) -> str:
    """A join code as people read it out, such as "K7M 2QX"."""
    half = len(code) // 2
    return f"{code[:half]} {code[half:]}".upper()


@register.simple_tag
def change(before: object, after: object) -> SafeString:
    """A value that stays is shown once."""
    was, now = (figure(one) if isinstance(one, Fraction) else one for one in (before, after))
    if was == now:
        return format_html('<span class="muted">{}</span>', now)
    return format_html('<span class="muted">{} →</span> <b>{}</b>', was, now)
