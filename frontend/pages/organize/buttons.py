"""Routes for the staff's plain buttons. Each runs one action, and says what it did."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from inspect import signature
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from frontend.pages.events.access import with_right
from frontend.pages.organize.entrants.forms import whole_number
from frontend.refusals import View
from games.refusal import Refusal
from tournaments.events.models import Event
from tournaments.events.staff_actions import Action
from tournaments.players.models import Player

Done = str | Callable[..., str]
"""The sentence for success. It is given the `event`, and the action's arguments and `result`."""


def chosen_entries(typed: QueryDict) -> list[int]:
    """A row's own button sends `only`. Otherwise they are the ticked rows."""
    return sorted(map(whole_number, typed.getlist("only") or typed.getlist("entry")))


_READERS: dict[object, Callable[[QueryDict, str], object]] = {
    str: lambda typed, name: typed.get(name, ""),
    bool: lambda typed, name: name in typed,
    int: lambda typed, name: whole_number(typed.get(name.removesuffix("_id"), "")),
    Collection[int]: lambda typed, name: chosen_entries(typed),
}
"""How a form gives an action's argument, by its type. One of another type keeps its default."""


@dataclass(frozen=True)
class Buttons:
    """Those of one page, whose route is named `back`."""

    back: str
    again: View | None = None
    """Shows a refusal without leaving the page, so that what was typed is kept."""

    def __call__(self, route: str, name: str, action: Action[..., Any], done: Done) -> URLPattern:
        view = require_POST(with_right(action.right)(partial(self.press, action, done)))
        view.action = action  # type: ignore[attr-defined]
        return path(route, view, name=name)

    def press(
        self,
        action: Action[..., Any],
        done: Done,
        request: HttpRequest,
        actor: Player,
        event: Event,
        **given: Any,
    ) -> HttpResponse:
        parameters = signature(action).parameters
        if "entry_id" in given and "entry_ids" in parameters:  # The route names a single one.
            given["entry_ids"] = [given.pop("entry_id")]
        try:
            for name, argument in parameters.items():
                if name not in given and (read := _READERS.get(argument.annotation)):
                    given[name] = read(request.POST, name)
            result = action(actor, event.pk, **given)
            say = done.format if isinstance(done, str) else done
            said, is_done = say(event=event, result=result, **given), True
        except Refusal as refusal:
            said, is_done = refusal.message, False
        # A script asks for the sentence alone, so that its page keeps what is typed in it.
        if not request.accepts("text/html"):
            status = HTTPStatus.OK if is_done else HTTPStatus.CONFLICT
            return JsonResponse({"message": said}, status=status)
        messages.add_message(request, messages.SUCCESS if is_done else messages.ERROR, said)
        if self.again and not is_done:
            return self.again(request, actor, event)
        return redirect(self.back, event.pk)
