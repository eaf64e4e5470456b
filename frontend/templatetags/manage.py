"""The frames around the staff's pages: `{% load manage %}`."""

from typing import Any

from django import template
from django.template.context import RequestContext
from django.urls import reverse

from frontend.visitors import current_player
from tournaments.events.models import Event
from tournaments.organizations.roles import ORGANIZING_ROLES, role_of

register = template.Library()

SEAT_COLOURS = 5
TABS = {
    "Overview": "event-manage",
    "Entrants": "event-entrants",
    "Control room": "event-control",
    "Results": "event-results",
    "Share": "event-share",
    "Log": "event-audit",
}


@register.simple_tag(takes_context=True)
def manage_tabs(context: RequestContext, event: Event) -> list[dict[str, Any]]:
    """The current one has the longest path that leads here."""
    paths = {label: reverse(route, args=[event.pk]) for label, route in TABS.items()}
    current = max(filter(context.request.path.startswith, paths.values()), key=len, default=None)
    return [
        {"label": label, "path": path, "is_current": path == current}
        for label, path in paths.items()
    ]


@register.simple_tag(takes_context=True)
def viewer_organizes(context: RequestContext, event: Event) -> bool:
    return role_of(current_player(context.request), event.organization_id) in ORGANIZING_ROLES


@register.filter
def emblem_colour(organization_id: int) -> int:
    """One of the seats' colours, always the same."""
    return organization_id % SEAT_COLOURS + 1
