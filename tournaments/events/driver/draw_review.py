"""Holds a draw back until an organizer has published it."""

from dataclasses import asdict

from tournaments.core import clock
from tournaments.events.models import Event, HeldDraw
from tournaments.events.reads.held_draws import as_drawn, held_draw
from tournaments.events.staff_news import retract_from_staff, tell_staff
from tournaments.formats.contract import Draw
from tournaments.messages import Wording
from tournaments.organizations.roles import ORGANIZING_ROLES

DRAW_HELD = "draw-held"
_WAITS = Wording("draw.held", "{event}: the draw for {round} is waiting for you to check it.")


def hold(event: Event, draw: Draw) -> None:
    """For the driver. A draw that is already held stays as its reviewer sees it."""
    held = held_draw(event)
    if held is None:
        HeldDraw.objects.create(event=event, draw=asdict(draw), created_at=clock.now())
        tell_staff(event, ORGANIZING_ROLES, DRAW_HELD, _WAITS(event=event.name, round=draw.name))
    elif held.is_outdated != (is_outdated := as_drawn(held) != draw):
        held.is_outdated = is_outdated
        held.save(update_fields=["is_outdated"])


def release(event: Event) -> None:
    """There is no longer anything to review."""
    if event.reviews_draws and HeldDraw.objects.filter(event=event).delete()[0]:
        retract_from_staff(event, DRAW_HELD)
