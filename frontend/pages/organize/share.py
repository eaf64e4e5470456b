"""The Share tab: an event's files, its projector view and its embed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_safe

from frontend import links
from frontend.pages.events.access import for_referees
from frontend.pages.events.featured import on_show
from frontend.pages.events.screens import is_open_to_all
from tournaments.events.models import Event
from tournaments.events.reads.lineups import read_roster
from tournaments.events.reads.view import EventView
from tournaments.players.models import Player


@require_safe
@for_referees
def share(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    context = {
        "event": event,
        "live": on_show(EventView(event)),
        "teams": sorted(read_roster(event).values(), key=lambda team: team.name.casefold()),
        "snippet": _snippet(event) if is_open_to_all(event) else "",
    }
    return render(request, "sharing/share.html", context)


def _snippet(event: Event) -> str:
    """Markup to be copied, so a plain string that the page will escape once more."""
    markup = format_html(
        '<iframe src="{}" title="{}" width="100%" height="600" frameborder="0"></iframe>',
        links.absolute(reverse("event-embed", args=[event.pk])),
        event.name,
    )
    return markup[:]
