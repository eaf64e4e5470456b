"""How a view gets its event. Fetching one checks that the caller may have it."""

from typing import Any

from django.http import Http404
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from frontend.api.endpoints import Endpoint
from frontend.api.schema import Operation
from frontend.held_codes import held_codes
from tournaments.events.actions.entrants.join_codes import invites_partner
from tournaments.events.models import Event
from tournaments.events.rights import Right, require_organizer, require_referee
from tournaments.visibility import may_see_publication


class TaggedByModule(Operation):
    """One tag for all that lies under an event would be too long to browse."""

    def get_tags(self) -> list[str]:
        return [type(self.view).__module__.rpartition(".")[2]]


class InEvent(Endpoint):
    """An event that the caller may not see is as missing as one that does not exist.

    Services check rights too. Checking first tells an outsider nothing of bodies and ids.
    """

    schema = TaggedByModule()
    right: Right | None = None
    """What it takes for each method that needs a player."""
    event: Event

    def initial(self, request: Request, *args: Any, **path: Any) -> None:
        super().initial(request, *args, **path)
        self.event = Event.objects.get(pk=path["event_id"])
        self.codes = held_codes(request._request)
        if not may_see_publication(self.viewer, self.event, self.codes):
            if not invites_partner(self.event, self.invitation()):
                raise Http404
            self.codes = [self.event.join_code]
        if self.right and (self.read_scope or request.method not in SAFE_METHODS):
            self.right(self.actor, self.event)

    def invitation(self) -> str:
        """An entrant's invitation to a partner, where the view takes one."""
        return ""


class ForReferees(InEvent):
    scope = "organize"
    right = staticmethod(require_referee)


class ForOrganizers(InEvent):
    scope = "organize"
    right = staticmethod(require_organizer)
