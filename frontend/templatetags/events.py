"""Events, their terms and the visitor's invitations, on any page: `{% load events %}`."""

from datetime import datetime, timedelta
from typing import Any

from django import template
from django.template.context import RequestContext
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timeuntil

from frontend.held_codes import sees
from frontend.pages.events.fragments import fragment
from frontend.pages.events.tables import TableCard
from frontend.visitors import current_player
from tournaments.core import clock
from tournaments.events import wording
from tournaments.events.actions.setup.series import dates_to_come
from tournaments.events.entries import entry_invitations, requirements
from tournaments.events.entries.names import show_as_entered
from tournaments.events.models import EntryInvitation, Event
from tournaments.events.reads import listings
from tournaments.language import ngettext
from tournaments.players.models import Player
from tournaments.ranked.ladders import invitations as ladder_invitations

MINUTE_MS = 60_000
MOST_INVITATIONS = 10

register = template.Library()
register.filter("span", wording.span)
register.filter("in_words", wording.length)
register.filter("rating_limits", requirements.limits_in_words)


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


@register.simple_tag(takes_context=True)
def next_occurrence(context: RequestContext, event: Event) -> Event | None:
    """Not one that has been made more private, since its address would give it away."""
    if not event.recurrence_id:
        return None
    as_open = Event.Visibility.values[: Event.Visibility.values.index(event.visibility) + 1]
    coming = dates_to_come(event).filter(visibility__in=as_open).first()
    return coming if coming and sees(context.request, coming) else None


@register.inclusion_tag("lobby/invitations.html", takes_context=True)
def invitations_in_lobby(context: RequestContext) -> dict[str, Any]:
    if (me := _account(context)) is None:
        return {}
    return {
        "to_events": entry_invitations.invitations_for(me)[:MOST_INVITATIONS],
        "to_ladders": ladder_invitations.open_invitations().filter(player=me)[:MOST_INVITATIONS],
    }


@register.simple_tag(takes_context=True)
def invitations_at(context: RequestContext, event: Event) -> list[EntryInvitation]:
    """The visitor's own, and those of their bots."""
    me = _account(context)
    if me is None or event.is_draft or event.is_over:
        return []
    found = list(entry_invitations.unanswered_at(event, me))
    if replaced := [one.replaces for one in found if one.replaces]:
        show_as_entered(event.pk, replaced)
    return found


@register.filter
def invites_visitor(invitations: list[EntryInvitation]) -> bool:
    """Whether one of them is open, and is for the person rather than a bot."""
    return any(one.is_open and not one.player.is_bot_account for one in invitations)


def _account(context: RequestContext) -> Player | None:
    return current_player(context.request) if context.request.user.is_authenticated else None
