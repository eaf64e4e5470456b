"""How something that an event's staff can do is declared, together with the right that it takes.

The function is written as `(actor, event, ...)`, and is given the event under its lock once the
right is checked. It is called as `(actor, event_id, ...)`. Pages and the API build their routes
from it, and the API's reference shows its docstring.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import update_wrapper
from typing import Concatenate, Generic, ParamSpec, TypeVar

from django.db import transaction

from tournaments.events.changes import changing
from tournaments.events.models import Event
from tournaments.events.rights import Right, require_organizer, require_referee
from tournaments.players.models import Player

P = ParamSpec("P")
R = TypeVar("R")
Lock = Callable[[str, Player], AbstractContextManager[Event]]


class Action(Generic[P, R]):
    def __init__(
        self, change: Callable[Concatenate[Player, Event, P], R], right: Right, lock: Lock
    ) -> None:
        self._change, self.right, self._lock = change, right, lock
        update_wrapper(self, change)

    def __call__(self, actor: Player, event_id: str, *args: P.args, **kwargs: P.kwargs) -> R:
        with self._lock(event_id, actor) as event:
            self.right(actor, event)
            return self._change(actor, event, *args, **kwargs)


def action(
    right: Right, lock: Lock = changing
) -> Callable[[Callable[Concatenate[Player, Event, P], R]], Action[P, R]]:
    return lambda change: Action(change, right, lock)


@contextmanager
def _unlocked(event_id: str, by: Player) -> Iterator[Event]:
    with transaction.atomic():
        yield Event.objects.get(pk=event_id)


organizer_action = action(require_organizer)
referee_action = action(require_referee)
"""Organizers may do these too."""
organization_action = action(require_organizer, _unlocked)
"""An organizer's that reaches other events too. It locks them itself, in the order of their ids."""
