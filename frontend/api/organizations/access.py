"""How a view gets its organization."""

from typing import Any

from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from frontend.api.endpoints import Endpoint
from frontend.route_access import find_organization
from games.refusal import Refusal
from tournaments.organizations.models import Organization
from tournaments.organizations.roles import STAFF_ROLES, require_owner, role_of


class InOrganization(Endpoint):
    organization: Organization

    def initial(self, request: Request, *args: Any, **path: Any) -> None:
        super().initial(request, *args, **path)
        self.organization = find_organization(path["slug"])


class Managed(InOrganization):
    """Its owners write. If reading needs a player, it is for its staff."""

    scope = "organize"

    def initial(self, request: Request, *args: Any, **path: Any) -> None:
        super().initial(request, *args, **path)
        if request.method not in SAFE_METHODS:
            require_owner(self.actor, self.organization)
        elif self.read_scope and role_of(self.actor, self.organization.pk) not in STAFF_ROLES:
            raise Refusal("not_referee", "Only this organization's staff can see that.")
