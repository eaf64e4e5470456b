"""Finds what a route names, and checks who may see a match, a ladder or an organization."""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.deprecation import MiddlewareMixin

from frontend.held_codes import held_codes
from frontend.visitors import current_player
from tournaments import visibility
from tournaments.events.models import Event, TableMatch
from tournaments.events.reads.scoresheets import match_in
from tournaments.fair_play.publications import Publication, find_publication
from tournaments.organizations.models import Organization
from tournaments.players.models import Player
from tournaments.ranked.models import Ladder


def require_in_sight(
    request: HttpRequest, route: Mapping[str, Any], viewer: Callable[[], Player | None]
) -> None:
    """What the viewer may not see is as missing as what does not exist."""
    hidden = _hidden_in(route)
    if hidden and not visibility.may_see_publication(viewer(), hidden):
        raise Http404
    match_id = route.get("match_id")
    event = visibility.closed_event_of(match_id) if match_id else None
    if event and not visibility.may_see_match(viewer(), str(match_id), event, held_codes(request)):
        raise Http404


def publication_or_404(kind: str, public_key: str) -> Publication:
    if found := find_publication(kind, public_key):
        return found
    raise Http404


def publication_in_sight(
    request: HttpRequest, viewer: Player | None, kind: str, public_key: str
) -> Publication:
    """For a route that can name any kind."""
    found = publication_or_404(kind, public_key)
    if not visibility.may_see_publication(viewer, found, held_codes(request)):
        raise Http404
    return found


def _hidden_in(route: Mapping[str, Any]) -> Ladder | Organization | None:
    if "ladder_id" in route:
        return Ladder.objects.exclude(hidden_at=None).filter(pk=route["ladder_id"]).first()
    if "slug" in route:
        return Organization.objects.exclude(hidden_at=None).filter(slug=route["slug"]).first()
    return None


class RouteAccessMiddleware(MiddlewareMixin):
    """For pages. The API's `Endpoint` checks for itself, once it has read the caller's token."""

    def process_view(
        self, request: HttpRequest, view: object, args: object, route: Mapping[str, Any]
    ) -> None:
        if request.resolver_match and "api" not in request.resolver_match.namespaces:
            require_in_sight(request, route, lambda: current_player(request))


def find_played(event: Event, match_id: str) -> TableMatch:
    if found := match_in(event.pk, match_id):
        return found
    raise Http404


def find_organization(slug: str) -> Organization:
    return get_object_or_404(Organization.objects.select_related("personal_of"), slug=slug)
