"""Finds an event by its join code, and limits the guesses."""

from copy import copy
from functools import partial

from allauth.core import ratelimit
from django.http import HttpRequest

from frontend.pages.events.access import held_codes
from tournaments.events.models import Event

LOCKOUT_S = 5 * 60
PROBLEMS = {
    "bad_code": ("A code has 6 letters and digits. Look at it again.", 404),
    "unknown_code": ("No event has that code. Check it, or ask the organizer for it.", 404),
    "not_published": ("That event is not open yet. Ask the organizer to publish it.", 404),
    "too_many_codes": ("Too many wrong codes came from here. Try again in 5 minutes.", 429),
}
"""Each one's sentence and status."""
_LIMIT = "wrong_join_code"


def look_up(request: HttpRequest, code: str, *, guesser: str) -> Event | str:
    """The event, or a key of `PROBLEMS`.

    Past the limit a right code is refused too, or guessing could simply go on. One guesser reaches
    their own limit long before they use up that of the hall whose address they share.
    """
    if not code:
        return "bad_code"
    guess = copy(request)
    guess.method = "POST"  # allauth counts no GET, and a scanned code is one.
    count = partial(ratelimit.consume, guess, action=_LIMIT, key=guesser)
    if code not in held_codes(request) and not count(dry_run=True):
        return "too_many_codes"
    event = Event.objects.filter(join_code=code).first()
    if event is None:
        count()
        return "unknown_code"
    return "not_published" if event.is_draft else event
