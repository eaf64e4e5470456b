"""The two routes of a decision: its preview, and the decision itself. They take the same body."""

from typing import Any, ClassVar

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.events.access import InEvent
from frontend.api.events.decision_shapes import (
    DecisionPreviewSerializer,
    OptionalConsentSerializer,
    consent_in,
)
from frontend.api.serializers import Shape
from frontend.costly import postponed
from tournaments.events.decisions import deciding
from tournaments.events.decisions.change import Change
from tournaments.events.models import Decision


class Decides(InEvent):
    """A view that makes a change. `as_preview` gives the view that only looks at it."""

    body: ClassVar[type[Shape]] = OptionalConsentSerializer

    def change(self, given: dict[str, Any]) -> Change:
        raise NotImplementedError

    def decide(self) -> Decision:
        given = self.given(self.body)
        return deciding.decide(self.actor, self.event.pk, self.change(given), consent_in(given))

    @classmethod
    def as_preview(cls, summary: str) -> Any:
        """Its body needs no reason and no token yet."""
        consent = dict(OptionalConsentSerializer._declared_fields)
        proposed = type(f"Preview{cls.__name__}Serializer", (cls.body,), consent)

        @extend_schema(request=proposed, responses=DecisionPreviewSerializer)
        def post(self: Decides, request: Request, **path: Any) -> HttpResponse:
            if later := postponed(request, self.event):
                return later
            seen = deciding.preview(self.actor, self.event.pk, self.change(self.given(proposed)))
            return Response(DecisionPreviewSerializer(seen).data)

        post.__doc__ = f"{summary} Nothing is stored."
        view: Any = type(f"Preview{cls.__name__}", (cls,), {"post": post})
        view.__module__ = cls.__module__
        return view.as_view()
