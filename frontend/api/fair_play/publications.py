"""What moderators do about an event, an organization, a ladder or a circuit."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Listing
from frontend.api.fair_play import shapes
from frontend.api.fair_play.access import ForModerators
from frontend.api.serializers import ReasonSerializer
from tournaments.fair_play import takedowns, words
from tournaments.fair_play.models import Takedown
from tournaments.visibility import may_see_publication


class Takedowns(ForModerators, Listing):
    """What is hidden or closed by a moderator now, the latest first."""

    serializer_class = shapes.TakedownSerializer

    def get_queryset(self) -> QuerySet[Takedown]:
        return takedowns.standing_takedowns(self.actor)


@shapes.names_a_publication
class Hide(ForModerators):
    @extend_schema(request=ReasonSerializer, responses={204: None})
    def post(self, request: Request, **path: str) -> Response:
        """Hides it: an event on all its dates, an organization with all that it has."""
        takedowns.hide(self.actor, self.publication(), **self.given(ReasonSerializer))
        return Response(status=204)


@shapes.names_a_publication
class Cancel(ForModerators):
    @extend_schema(request=shapes.ModeratorCancellationSerializer, responses={204: None})
    def post(self, request: Request, **path: str) -> Response:
        """Cancels an event and its repeats, or closes an organization, a ladder or a circuit."""
        found, given = self.publication(), self.given(shapes.ModeratorCancellationSerializer)
        takedowns.cancel(self.actor, found, **given)
        return Response(status=204)


@shapes.names_a_publication
class Restore(ForModerators):
    @extend_schema(request=ReasonSerializer, responses={204: None})
    def post(self, request: Request, **path: str) -> Response:
        """Shows it again, and reopens what was closed. Cancelled events stay cancelled."""
        takedowns.restore(self.actor, self.publication(), **self.given(ReasonSerializer))
        return Response(status=204)


@shapes.names_a_publication
class Words(ForModerators, Listing):
    """What its staff have typed for others to read. Empty if it is private and not reported."""

    serializer_class = shapes.PublishedWordsSerializer

    def get_queryset(self) -> Any:
        found = self.publication()
        return words.words_of(found) if may_see_publication(self.actor, found) else []


@shapes.names_a_publication
class Erase(ForModerators):
    @extend_schema(request=shapes.WordsErasureSerializer, responses={204: None})
    def post(self, request: Request, **path: str) -> Response:
        """Removes some of its words, each named by its `part`. The rest stays."""
        found, given = self.publication(), self.given(shapes.WordsErasureSerializer)
        words.erase_words(self.actor, found, **given)
        return Response(status=204)
