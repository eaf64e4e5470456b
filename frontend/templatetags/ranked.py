"""The ranked queue on other pages: `{% load ranked %}`."""

from typing import Any

from django import template
from django.template.context import RequestContext

from frontend.pages.ranked.queue.dock import dock_context
from tournaments.matches.models import Match
from tournaments.matches.referee.state import Kind
from tournaments.ranked.models import Ticket
from tournaments.ranked.queue.cooldowns import cooldown_of
from tournaments.ranked.queue.listings import coming_hours

register = template.Library()


@register.inclusion_tag("ranked/dock.html", takes_context=True)
def queue_dock(context: RequestContext) -> dict[str, Any]:
    return dock_context(context["me"]())


@register.inclusion_tag("ranked/in_lobby.html")
def ranked_in_lobby() -> dict[str, Any]:
    return {"waiting": Ticket.objects.count(), "hour": next(iter(coming_hours()), None)}


@register.inclusion_tag("ranked/again.html", takes_context=True)
def queue_again(context: RequestContext, match: Match) -> dict[str, Any]:
    player = context["me"]() if match.kind == Kind.RANKED else None
    if player is None or not player.used_tickets.filter(match=match).exists():
        return {}
    return {"match": match, "cooldown": cooldown_of(player)}
