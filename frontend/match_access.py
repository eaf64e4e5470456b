"""Checks every route that has a `match_id`, so that no view has to remember to."""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import Http404, HttpRequest
from django.utils.deprecation import MiddlewareMixin

from frontend.pages.events.access import held_codes
from frontend.visitors import current_player
from tournaments import visibility
from tournaments.players.models import Player


def require_match_in_sight(
    request: HttpRequest, route: Mapping[str, Any], viewer: Callable[[], Player | None]
) -> None:
    """A match that the viewer may not see is as missing as one that does not exist."""
    match_id = route.get("match_id")
    event = visibility.closed_event_of(match_id) if match_id else None
    if event and not visibility.may_see_match(viewer(), str(match_id), event, held_codes(request)):
        raise Http404


class MatchAccessMiddleware(MiddlewareMixin):
    """For pages. The API's `Endpoint` checks for itself, once it has read the caller's token."""

    def process_view(
        self, request: HttpRequest, view: object, args: object, route: Mapping[str, Any]
    ) -> None:
        if request.resolver_match and "api" not in request.resolver_match.namespaces:
            require_match_in_sight(request, route, lambda: current_player(request))
