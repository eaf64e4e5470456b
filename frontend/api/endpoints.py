"""What every view of the API is made from. Rights are for the services to check.

An address with several methods is a subclass of `Endpoint`. One with a single method is a function
under `gets`, `lists`, `posts` or `deletes`, of the class that finds what the path names. Its
docstring goes into the reference, it is given the view and the path's arguments, and it returns
what to show, or else a response.
"""

import functools
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db.models import Model
from django.http import HttpResponseBase
from django_filters import FilterSet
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

ShapeClass = type[BaseSerializer[Any]]
MakesView = Callable[[Callable[..., object]], Any]


class Endpoint(GenericAPIView[Any]):
    """Anyone may read. Any other method needs a player, and `scope` if they send a token."""

    http_method_names = ["get", "post", "put", "patch", "delete", "head"]
    scope: str | None = "play"
    read_scope: str | None = None
    """If set, reading needs a player too. Every token has the scope `read`."""
    shows_match = True
    """False spares a route with a `match_id` the check of who may see that match."""
    body: ShapeClass | None = None
    query: ShapeClass | None = None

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
    def caller(self) -> Caller:
        """For a method that needs a scope."""
        assert isinstance(self.request.auth, Caller)
        return self.request.auth

    @property
    def actor(self) -> Player:
        return self.caller.player

    def given(self, shape: ShapeClass | None = None, *, partial: bool = False) -> dict[str, Any]:
        """The request's body, checked against `body` unless it has another shape."""
        context = self.get_serializer_context()
        return _checked(shape or self.body, self.request.data, partial=partial, context=context)

    def asked(self, shape: ShapeClass | None = None) -> dict[str, Any]:
        """The query's parameters, checked, where they choose a list rather than narrow it."""
        return _checked(shape or self.query, self.request.query_params)

    def reply(self, shown: object, status: int = 200) -> Response:
        """In the shape of `serializer_class`."""
        return Response(self.get_serializer(shown).data, status)

    @classmethod
    def gets(cls, shows: ShapeClass, **options: Any) -> MakesView:
        return cls._handles("get", shows, **options)

    @classmethod
    def posts(
        cls, body: ShapeClass | None = None, shows: ShapeClass | None = None, **options: Any
    ) -> MakesView:
        """Without `shows`, the reply is empty."""
        return cls._handles("post", shows, body=body, **options)

    @classmethod
    def deletes(cls, **options: Any) -> MakesView:
        return cls._handles("delete", None, **options)

    @classmethod
    def lists(
        cls,
        shows: ShapeClass,
        filters: type[FilterSet] | None = None,
        model: type[Model] | None = None,
        **options: Any,
    ) -> MakesView:
        """Pages of what the function returns. The schema describes `filters` from their `model`."""
        if filters and model:
            options |= {"filterset_class": filters, "queryset": model._default_manager.none()}
        paged: Any = type(cls.__name__, (ListModelMixin, cls), {})

        def make_view(find: Callable[..., object]) -> Any:
            @functools.wraps(find)
            def page(view: Any, **path: Any) -> Response:
                rows = view.paginate_queryset(view.filter_queryset(find(view, **path)))
                return view.get_paginated_response(view.get_serializer(rows, many=True).data)

            return paged.gets(shows, **options)(page)

        return make_view

    @classmethod
    def calling(
        cls,
        service: Callable[..., Any],
        summary: str,
        body: ShapeClass | None = None,
        shows: ShapeClass | None = None,
        *,
        method: str = "post",
        **options: Any,
    ) -> Any:
        """A view that only calls a service, with the fields of `body` as keyword arguments."""

        def call(view: Endpoint, **path: Any) -> object:
            result = view.bind(service)(**(view.given() if body else {}))
            return view.answer(result) if shows else None

        call.__doc__, call.__module__ = summary, cls.__module__
        return cls._handles(method, shows, body=body, **options)(call)

    @classmethod
    def _handles(
        cls,
        method: str,
        shows: ShapeClass | None,
        *,
        status: int = 200,
        tag: str = "",
        operation_id: str | None = None,
        **attributes: Any,
    ) -> MakesView:
        """`attributes`, such as `read_scope` and `query`, override those of the class."""

        def make_view(function: Callable[..., object]) -> Any:
            @extend_schema(
                operation_id,
                parameters=[query] if (query := attributes.get("query")) else None,
                request=attributes.get("body"),
                responses={status if shows else 204: shows},
                tags=[tag] if tag else None,
            )
            def handle(self: Endpoint, request: Request, **path: Any) -> HttpResponseBase:
                result = function(self, **path)
                if isinstance(result, HttpResponseBase):
                    return result
                return self.reply(result, status) if shows else Response(status=204)

            handle.__doc__ = function.__doc__
            members = {method: handle, "serializer_class": shows, "__module__": function.__module__}
            view: Any = type(function.__name__, (cls,), members | attributes)
            return view.as_view()

        return make_view

    def bind(self, service: Callable[..., Any]) -> Callable[..., Any]:
        """For `calling`: the service, given the caller and its subjects."""
        return functools.partial(service, self.actor, *self.subjects())

    def subjects(self) -> list[object]:
        """For `calling`: what the path names."""
        return list(self.kwargs.values())

    def answer(self, result: Any) -> object:
        """For `calling`: what to show, once the service has returned this."""
        return result


def _checked(shape: ShapeClass | None, data: object, **options: Any) -> dict[str, Any]:
    assert shape
    serializer = shape(data=data, **options)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


class Listing(ListModelMixin, Endpoint):
    """Pages of `get_queryset()`, narrowed by `filterset_class`. Without one, a list will do."""

    def get(self, request: Request, **path: Any) -> Response:
        return self.list(request)
