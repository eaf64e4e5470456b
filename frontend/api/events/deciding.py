"""The two routes of a decision: its preview, and the decision itself. They take the same body."""

from typing import Any, cast

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.events.access import InEvent, TaggedByModule
from frontend.api.events.decision_shapes import (
    DecisionPreviewSerializer,
    OptionalConsentSerializer,
    consent_in,
)
from frontend.api.serializers import Shape
from frontend.costly import postponed
from tournaments.events.decisions import deciding
from tournaments.events.decisions.change import Change


class DecisionOperation(TaggedByModule):
    def get_request_serializer(self) -> Any:
        return cast("Decides", self.view).body

    def get_response_serializers(self) -> Any:
        view = cast("Decides", self.view)
        return {view.status: view.serializer_class}


class Decides(InEvent):
    """A view that makes a change. `as_preview` gives the view that only looks at it."""

    schema = DecisionOperation()
    body: type[Shape] = OptionalConsentSerializer
    status = 201

    def change(self, given: dict[str, Any]) -> Change:
        raise NotImplementedError

    def decide(self, given: dict[str, Any]) -> Any:
        """Returns what the reply shows."""
        return deciding.decide(self.actor, self.event.pk, self.change(given), consent_in(given))

    def post(self, request: Request, **path: Any) -> Response:
        return self.reply(self.decide(self.given()), self.status)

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
