"""Makes the route of a staff action. Who may use it, and its summary, are the action's own."""

from collections.abc import Callable
from functools import partial
from inspect import getdoc
from typing import Any, NamedTuple

from django.urls import URLPattern, path
from rest_framework.serializers import BaseSerializer

from frontend.api.events.access import InEvent
from frontend.api.serializers import Shape
from tournaments.events.staff_actions import Action


class Reply(NamedTuple):
    shape: type[BaseSerializer[Any]] | None
    find: Callable[[InEvent, Any], object] = lambda view, result: result
    """What to show, given what the action returned."""
    status: int = 200
    note: str = ""
    """For the reference."""


NO_REPLY = Reply(None)


def action_route(
    tag: str,
    route: str,
    name: str,
    action: Action[..., Any],
    body: type[Shape] | None = None,
    reply: Reply = NO_REPLY,
    *,
    method: str = "post",
    summary: str = "",
) -> URLPattern:
    """The path's arguments and the body's fields are given to the action by their names."""

    class Acts(InEvent):
        scope = "organize"
        right = staticmethod(action.right)

        def bind(self, service: Callable[..., Any]) -> Callable[..., Any]:
            return partial(service, self.actor, **self.kwargs)

        def answer(self, result: Any) -> object:
            return reply.find(self, result)

    about = f"{summary or getdoc(action)}\n\n{reply.note}"
    view = Acts.calling(
        action, about, body, reply.shape, status=reply.status, method=method, tag=tag
    )
    view.action = action
    return path(route, view, name=name)
