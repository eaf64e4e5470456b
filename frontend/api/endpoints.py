"""What every view of the API is made from. Rights are for the services to check."""

import functools
from collections.abc import Callable
from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import Throttled
from rest_framework.generics import GenericAPIView
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from frontend.api.authentication import Caller
from frontend.api.idempotency import only_once, submission_of
from frontend.route_access import require_in_sight
from tournaments.core.throttling import address_of, wait_after_counting
from tournaments.players.models import Player


class Endpoint(GenericAPIView[Any]):
    """Anyone may read. Any other method needs a player, and `scope` if they send a token."""

    http_method_names = ["get", "post", "put", "patch", "delete", "head"]
    scope: str | None = "play"
    read_scope: str | None = None
    """If set, reading needs a player too. Every token has the scope `read`."""
    shows_match = True
    """False spares a route with a `match_id` the check of who may see that match."""

    def perform_authentication(self, request: Request) -> None:
        """DRF's own throttles come after the permissions, and would never see a 401 or a 403."""
        try:
            super().perform_authentication(request)
        finally:
            # A hall shares one address, so that counts only for callers who are not players yet.
            caller, most = request.auth, settings.LIMITS.api_requests_a_minute
            who = caller.player.pk if isinstance(caller, Caller) else f"at {address_of(request)}"
            if wait_s := wait_after_counting(f"api:{who}", most):
                raise Throttled(wait_s, f"Send at most {most} requests a minute.")

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """A stored reply, too, is only for a caller who has passed every check."""
        super().initial(request, *args, **kwargs)
        if self.shows_match:
            require_in_sight(request._request, kwargs, lambda: self.viewer)
        method = str(request.method).lower()
        if hasattr(self, method) and (submission := submission_of(request)):
            setattr(self, method, only_once(self, getattr(self, method), submission))

    @property
    def viewer(self) -> Player | None:
        return self.request.auth.player if isinstance(self.request.auth, Caller) else None

    @property
    def actor(self) -> Player:
        """The caller, for a method that needs a scope."""
        assert self.viewer
        return self.viewer

    def given(self, shape: type[BaseSerializer[Any]], *, partial: bool = False) -> dict[str, Any]:
        """The request's body, checked."""
        body = shape(data=self.request.data, partial=partial, context=self.get_serializer_context())
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)

    def asked(self, shape: type[BaseSerializer[Any]]) -> dict[str, Any]:
        """The query's parameters, checked, where they choose a list rather than narrow it."""
        query = shape(data=self.request.query_params)
        query.is_valid(raise_exception=True)
        return dict(query.validated_data)

    def reply(self, shown: object, status: int = 200) -> Response:
        """In the shape of `serializer_class`."""
        return Response(self.get_serializer(shown).data, status)

    @classmethod
    def calling(
        cls,
        service: Callable[..., Any],
        summary: str,
        body: type[BaseSerializer[Any]] | None = None,
        *,
        shows: type[BaseSerializer[Any]] | None = None,
        status: int = 200,
        method: str = "post",
        **schema: Any,
    ) -> Any:
        """A view that only calls a service, with the fields of `body` as keyword arguments.

        Its reply has the shape `shows`, or else is empty. `schema` is for `extend_schema`.
        """

        @extend_schema(request=body, responses={status if shows else 204: shows}, **schema)
        def handle(self: Endpoint, request: Request, **path: Any) -> Response:
            result = self.bind(service)(**(self.given(body) if body else {}))
            response = self.answer(result) if shows else Response()
            response.status_code = status if shows else 204
            return response

        handle.__doc__ = summary
        members = {method: handle, "serializer_class": shows, "__module__": cls.__module__}
        view: Any = type(cls.__name__, (cls,), members)
        return view.as_view()

    def bind(self, service: Callable[..., Any]) -> Callable[..., Any]:
        """For `calling`: the service, given the caller and what the path names."""
        return functools.partial(service, self.actor, *self.kwargs.values())

    def answer(self, result: Any) -> Response:
        """For `calling`: the reply, once the service has returned this."""
        return self.reply(result)


class Listing(ListModelMixin, Endpoint):
    """Pages of `get_queryset()`, narrowed by `filterset_class`. Without one, a list will do."""

    def get(self, request: Request, **path: Any) -> Response:
        return self.list(request)
