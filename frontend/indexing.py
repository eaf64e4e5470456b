"""What search engines may keep: the pages that are named here, and nothing else."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from frontend.wrong_method import Handler
from tournaments import visibility
from tournaments.events.models import Event
from tournaments.matches.listings import public_matches
from tournaments.ranked.models import Circuit

PUBLIC_PAGES = {
    "api:docs",
    "events",
    "home",
    "ladder",
    "ladders",
    "leaderboard",
    "leaderboard-overall",
    "leaderboards",
    "organization",
    "organizations",
    "organize",
    "ranked",
    "rules",
    "season",
    "season-table",
    "seasons",
    "watch",
}
PUBLIC_IF_AMONG: dict[str, Callable[[], QuerySet[Any]]] = {
    "circuit": lambda: Circuit.objects.filter(is_public=True, hidden_at=None),
    "event": Event.objects.public,
    "match": public_matches,
    "match-replay": public_matches,
    "player": visibility.public_players,
}
"""Pages of one thing, whose key is the route's only argument."""

# A crawler that may not fetch a page never sees its `noindex`, and can still list its address.
# The address of a private page is its secret, so none of them is disallowed here.
ROBOTS = "User-agent: *\nDisallow: /admin/\n"


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(ROBOTS, content_type="text/plain")


def noindex_by_default(get_response: Handler) -> Handler:
    """A middleware. The header also covers files and the API, which a `meta` tag cannot."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code != 200 or not _is_public(request):
            response["X-Robots-Tag"] = "noindex"
        return response

    return middleware


def _is_public(request: HttpRequest) -> bool:
    """Any other parameter than a page's number may be a secret, as a partner's invitation is."""
    route = request.resolver_match
    if route is None or request.GET.keys() - {"page"} or "HX-Request" in request.headers:
        return False
    if public := PUBLIC_IF_AMONG.get(route.view_name):
        (key,) = route.kwargs.values()
        # No search engine has a session, so a player's page is spared the query.
        has_session = settings.SESSION_COOKIE_NAME in request.COOKIES
        return not has_session and public().filter(pk=key).exists()
    return route.view_name in PUBLIC_PAGES
