"""The join codes that a browser has shown, each of which invites it to an event."""

from django.http import HttpRequest

from frontend.visitors import current_player
from tournaments.events.models import Event
from tournaments.events.rights import may_see
from tournaments.visibility import may_see_publication

HELD_CODES = "join_codes"
MOST_HELD_CODES = 20


def sees(request: HttpRequest, event: Event) -> bool:
    """Most events are open to all, and then it takes no query."""
    return may_see(None, event) or may_see_publication(
        current_player(request), event, held_codes(request)
    )


def held_codes(request: HttpRequest) -> list[str]:
    """The join codes that this browser has shown."""
    return list(request.session.get(HELD_CODES, ()))


def hold_code(request: HttpRequest, event: Event) -> None:
    """From now on this browser is invited to the event, until its code is changed."""
    if event.join_code not in (codes := held_codes(request)):
        request.session[HELD_CODES] = [*codes, event.join_code][-MOST_HELD_CODES:]
