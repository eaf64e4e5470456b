"""The visitor's invitations to events and ladders: `{% load invitations %}`."""

from typing import Any

from django import template
from django.template.context import RequestContext

from frontend.visitors import current_player
from tournaments.events.entries import entry_invitations
from tournaments.events.entries.names import show_as_entered
from tournaments.events.models import EntryInvitation, Event
from tournaments.players.models import Player
from tournaments.ranked.ladders import invitations as ladder_invitations

MOST_LISTED = 10

register = template.Library()


@register.inclusion_tag("lobby/invitations.html", takes_context=True)
def invitations_in_lobby(context: RequestContext) -> dict[str, Any]:
    if (me := _account(context)) is None:
        return {}
    return {
        "to_events": entry_invitations.invitations_for(me)[:MOST_LISTED],
        "to_ladders": ladder_invitations.open_invitations().filter(player=me)[:MOST_LISTED],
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
