"""Events as other pages show them: `{% load events %}`."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django import template
from django.template.context import RequestContext
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timeuntil

from tournaments.core import clock
from tournaments.events.reads import listings

MINUTE_MS = 60_000

register = template.Library()


@register.inclusion_tag("events/in_lobby.html", takes_context=True)
def events_in_lobby(context: RequestContext) -> dict[str, Any]:
    me = context["me"]()
    return {
        "soon": listings.starting_soon(me)[:3],
        "running": listings.running(me)[:3],
        "cancelled": listings.cancelled_for(me)[:3] if me else (),
    }


@register.simple_tag(takes_context=True)
def shared(context: RequestContext, template_name: str, parts: Iterable[Any]) -> SafeString:
    """Renders each of a snapshot's rows, cards or boxes once for everyone who is not in it.

    The template is given nothing but `part` and, if among the part's `entries`, `page.mine`.
    """
    page, rendered = context["page"], []
    my_entry = page.mine.id if page.mine else 0
    for part in parts:
        is_mine = my_entry in part.entries
        given = {"part": part, "page": {"mine": page.mine if is_mine else None}}
        key = (template_name, part, is_mine and my_entry)
        rendered.append(page.snapshot.once(key, partial(render_to_string, template_name, given)))
    return SafeString("".join(rendered))


@register.simple_tag(takes_context=True)
def shared_entrants(context: RequestContext) -> SafeString:
    """The items of the list of entrants, each rendered once for everyone who sees it alike."""
    page, rendered = context["page"], []
    assert context.template is not None
    item = context.template.engine.get_template("events/entrant.html")
    alike = (item.name, page.event.status, page.event.is_checking_in)
    for team in page.teams:
        with context.push(team=team):
            key = (*alike, team.id, team is page.mine)
            rendered.append(page.snapshot.once(key, partial(item.render, context)))
    return SafeString("".join(rendered))


@register.simple_tag
def countdown(moment: datetime) -> SafeString:
    """The time left by the server's clock, since the viewer's may be wrong. A script runs it."""
    now = clock.now()
    left_ms = max(0, (moment - now) // timedelta(milliseconds=1))
    return format_html(
        '<span class="countdown" role="timer" data-left-ms="{}">{}</span>',
        left_ms,
        timeuntil(moment, now) if left_ms >= MINUTE_MS else "under a minute",
    )
