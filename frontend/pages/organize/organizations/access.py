"""How a page gets its organization, or something that an organization runs."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.refusals import View
from frontend.route_access import find_organization
from frontend.visitors import current_player
from tournaments.fair_play.publications import Publication, organization_of
from tournaments.organizations.models import Organization
from tournaments.organizations.roles import ORGANIZING_ROLES, STAFF_ROLES, Role, role_of


def with_role(
    roles: Collection[Role], argument: str, find: Callable[[HttpRequest, str], Publication]
) -> Callable[[View], View]:
    """Calls `view(request, actor, found, ...)` with what this argument of the route names.

    It is for those who have one of these roles in its organization.
    """

    def decorate(view: View) -> View:
        @login_required
        @wraps(view)
        def wrapper(request: HttpRequest, **route: Any) -> HttpResponse:
            actor, found = current_player(request), find(request, route.pop(argument))
            if role_of(actor, organization_of(found).pk) not in roles:
                raise PermissionDenied
            return view(request, actor, found, **route)

        return wrapper

    return decorate


def for_roles(*roles: Role) -> Callable[[View], View]:
    return with_role(roles, "slug", lambda request, slug: find_organization(slug))


def render_tab(
    request: HttpRequest, organization: Organization, template: str, context: dict[str, Any]
) -> HttpResponse:
    """A page in the organization's frame, which shows the viewer what their role allows."""
    role = role_of(current_player(request), organization.pk)
    frame = {
        "organization": organization,
        "role": role,
        "is_staff": role in STAFF_ROLES,
        "is_organizer": role in ORGANIZING_ROLES,
        "is_owner": role == Role.OWNER,
    }
    return render(request, template, frame | context)
