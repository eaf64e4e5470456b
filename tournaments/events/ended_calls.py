"""A call for a referee ends with the match that it came from, however that ends."""

from collections.abc import Sequence

from django.db.models import QuerySet

from tournaments.core import clock
from tournaments.core.precompiled import precompiled
from tournaments.events.models import Event, RefereeCall
from tournaments.events.staff_news import retract_from_staff
from tournaments.messages import Message, Wording
from tournaments.notices.outbox import notify, retract_notices
from tournaments.players.models import Player

CALLED = "referee-call"
"""The kind of notice that rings the staff."""
ENDED = "call-ended"

_IS_ENDED = Wording(
    "call.ended", "Your match is over, so your call is closed. Call again if you need a referee."
)


@precompiled
def _ended_calls(event_id: str) -> QuerySet[RefereeCall]:
    still_open = RefereeCall.objects.filter(event=event_id, closed_at=None)
    return still_open.filter(match__ended_at__isnull=False).prefetch_related("event", "match")


def close_ended_calls(event_id: str) -> None:
    """It needs no lock, and is safe to run twice."""
    if not (calls := _ended_calls(event_id)):
        return
    close(calls[0].event, calls)
    for call in calls:
        # At a real table the scores are the answer, and everyone there is told of them.
        if call.match and not call.match.is_over_the_board and not call.referee_id:
            tell_caller(call, ENDED, _IS_ENDED())


def close(event: Event, calls: Sequence[RefereeCall]) -> None:
    now, still_open = clock.now(), event.calls.filter(closed_at=None)
    still_open.filter(pk__in=[call.pk for call in calls]).update(closed_at=now)
    retract_notices([call.player_id for call in calls], path=_call_page(event))
    if not still_open.exists():
        retract_from_staff(event, CALLED)


def tell_caller(call: RefereeCall, kind: str, word: Message) -> None:
    path = _call_page(call.event)
    retract_notices([call.player_id], path=path)
    notify([call.player_id], kind, word, path, facts={"event": call.event_id, "call": call.pk})


def _call_page(event: Event) -> str:
    return f"{event.get_absolute_url()}call/"


def close_calls_at(event: Event, match_id: str, referee: Player) -> None:
    """For a table whose question a result has settled. The caller holds the lock."""
    for call in event.calls.filter(match=match_id, closed_at=None):
        close_as(event, call, referee)


def close_as(event: Event, call: RefereeCall, referee: Player | None) -> None:
    call.referee = referee
    call.save(update_fields=["referee", "answer"])
    close(event, [call])
