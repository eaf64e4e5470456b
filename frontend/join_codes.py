"""Finds an event by its join code, and limits the guesses."""

from django.core.cache import cache
from django.http import HttpRequest

from frontend.held_codes import held_codes
from tournaments.core.throttling import Rate, address_of
from tournaments.events.models import Event

LOCKOUT_S = 5 * 60
_WRONG_OF_VISITOR = Rate("wrong_codes_a_visitor", LOCKOUT_S)
_WRONG_OF_ADDRESS = Rate("wrong_codes_an_address", LOCKOUT_S)
KNOWN_FOR_S = 3 * 60 * 60
PROBLEMS = {
    "bad_code": ("A code has 6 letters and digits. Look at it again.", 404),
    "unknown_code": ("No event has that code. Check it, or ask the organizer for it.", 404),
    "not_published": ("That event is not open yet. Ask the organizer to publish it.", 404),
    "too_many_codes": ("Too many wrong codes came from here. Try again in 5 minutes.", 429),
}
"""Each one's sentence and status."""


def look_up(request: HttpRequest, code: str, *, guesser: str) -> Event | str:
    """The event, or a key of `PROBLEMS`.

    Past a limit a right code is refused too, or guessing could simply go on. But a code that is
    known at an address is no secret there, so a guesser cannot shut its hall out of its own event.
    """
    if not code:
        return "bad_code"
    address = address_of(request)
    if code not in held_codes(request) and not (
        _WRONG_OF_VISITOR.has_room(guesser)
        and (_WRONG_OF_ADDRESS.has_room(address) or cache.get(_key(request, code)))
    ):
        return "too_many_codes"
    event = Event.objects.filter(join_code=code, hidden_at=None).first()
    if event is None:
        _WRONG_OF_VISITOR.take(guesser)
        _WRONG_OF_ADDRESS.take(address)
        return "unknown_code"
    note_known(request, event)
    return "not_published" if event.is_draft else event


def note_known(request: HttpRequest, event: Event) -> None:
    """Someone at this address has given the event's code, or has it on a screen."""
    cache.set(_key(request, event.join_code), True, KNOWN_FOR_S)


def _key(request: HttpRequest, code: str) -> str:
    return f"known-code:{address_of(request)}:{code}"
