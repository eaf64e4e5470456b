"""How a page gets its organization."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.refusals import View
from frontend.route_access import find_organization
from frontend.visitors import current_player
from tournaments.organizations.models import Organization
from tournaments.organizations.roles import ORGANIZING_ROLES, STAFF_ROLES, Role, role_of


def for_roles(*roles: Role) -> Callable[[View], View]:
    """Calls `view(request, actor, organization, ...)` for those who have one of these roles."""

    def decorate(view: View) -> View:
        @login_required
        @wraps(view)
        def wrapper(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            actor, organization = current_player(request), find_organization(slug)
            if role_of(actor, organization.pk) not in roles:
                raise PermissionDenied
            return view(request, actor, organization, **arguments)

        return wrapper

    return decorate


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
