"""Events as other pages show them: `{% load events %}`."""

from datetime import datetime, timedelta
from typing import Any

from django import template
from django.template.context import RequestContext
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timeuntil

from frontend.pages.events.fragments import fragment
from frontend.pages.events.tables import TableCard
from tournaments.core import clock
from tournaments.events.reads import listings
from tournaments.language import ngettext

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
def table_card(context: RequestContext, card: TableCard) -> SafeString:
    mine = context["page"].mine
    return fragment("table", card, mine if mine and mine.id in card.entries else None)


@register.filter
def in_points(figure: str) -> str:
    """For a figure that is already written, with as many decimals as its rank needs."""
    return ngettext("{n} point", "{n} points", float(figure)).format(n=figure)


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
