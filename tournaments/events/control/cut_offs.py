"""Pauses an event when most of its players lose their connections, and resumes it when they return.

That is how the server sees a hall's router or a proxy fail.
"""

import logging
from collections import Counter
from datetime import datetime, timedelta

from django.db.models import Prefetch, Q

from tournaments import clock
from tournaments.events import audit
from tournaments.events.changes import changing
from tournaments.events.control import pausing
from tournaments.events.control.staff_news import tell_staff
from tournaments.events.models import EntryPlayer, Event, Pause, TableMatch
from tournaments.events.organizations.roles import STAFF_ROLES
from tournaments.events.record import Record
from tournaments.events.running.connections import Drop, People, Watch, find_drop, read_people
from tournaments.events.running.downtime import read_outages
from tournaments.matches import rulings
from tournaments.matches.referee.cut_offs import TOGETHER_MS
from tournaments.matches.referee.outages import RECONNECT_MS
from tournaments.messages import Wording

logger = logging.getLogger(__name__)

BETWEEN_PAGES_MS = 8_000
SHORTEST_MS = 5_000
"""Real time. At any clock rate, a ping takes this long to tell two silences apart."""
DROP_COUNTS_FOR = timedelta(minutes=30)
NEAR = timedelta(minutes=5)
"""People come and go before a start or in a long break, and that holds nothing up until then."""
HALF_BACK_MS = 60_000
LONGEST = timedelta(hours=2)
MOST_OVERRULINGS = 2
"""After that many, someone who keeps dropping no longer counts."""

REASON = "Most players lost their connection. The event goes on by itself when most are back."
_CUT_OFF = Wording(
    "event.cut-off",
    "{event} is paused, because most players lost their connection. It goes on when most are back.",
)
_CALL = Wording(
    "event.cut-off-call",
    "{event} has paused itself: {count} players lost their connection. Please check the network.",
)


def watch_events() -> None:
    """Takes a lock only where a pause is to begin or to change."""
    is_near = Q(status=Event.Status.SCHEDULED, starts_at__lte=clock.now() + NEAR)
    is_held = Q(pk__in=Pause.objects.filter(ended_at=None, dropped__isnull=False).values("event"))
    online = Event.objects.filter(is_over_the_board=False, ended_at=None)
    watched = online.filter(Q(status=Event.Status.RUNNING) | is_near | is_held)
    events = list(watched.prefetch_related(Prefetch("pauses", Pause.objects.filter(match=None))))
    if not events:
        return
    # Nobody can connect while the site itself is down, or be expected back at once.
    up_since_at = max((ended_at for _, ended_at in read_outages()), default=0)
    people = read_people([event.pk for event in events])
    for event in events:
        try:
            _watch(event, people.get(event.pk, {}), up_since_at)
        except Exception:  # It is looked at again, and must not hold the others back.
            logger.exception("The connections of event %s could not be judged", event.pk)


def _watch(event: Event, people: People, up_since_at: int) -> None:
    pauses = list(event.pauses.all())
    if pause := next((one for one in pauses if one.ended_at is None), None):
        if pause.is_automatic:
            _resume_if_back(event, pause, people)
        return
    wait_ms = _real_ms(event, BETWEEN_PAGES_MS)
    if clock.now_ms() < up_since_at + _real_ms(event, RECONNECT_MS) + wait_ms:
        return
    # What happened before the last pause ended has been dealt with, but for its last moments.
    ends = (one.ended_at - timedelta(milliseconds=wait_ms) for one in pauses if one.ended_at)
    watch = Watch(
        since_at=clock.to_ms(max([clock.now() - DROP_COUNTS_FOR, *ends])),
        until_at=clock.now_ms() - wait_ms,
        together_ms=_real_ms(event, TOGETHER_MS),
    )
    overruled = Counter(who for one in pauses if one.was_overruled for who in one.dropped or ())
    counted = {one: at for one, at in people.items() if overruled[one] < MOST_OVERRULINGS}
    if (drop := find_drop(counted, watch)) and _needed(event).intersection(drop.people):
        last_ends = (clock.to_ms(one.ended_at) for one in pauses if one.ended_at)
        _pause(event.pk, drop._replace(at=max([drop.at, up_since_at, *last_ends])))


def _real_ms(event: Event, event_ms: int) -> int:
    return max(SHORTEST_MS, round(event_ms / event.clock_rate))


def _needed(event: Event) -> set[int]:
    """Those who would miss a table or the start. The others may go home when they like."""
    members = EntryPlayer.objects.filter(event=event, player__bot_level="")
    if event.is_running:
        on = TableMatch.objects.filter(table__round__stage__event=event, match__ended_at=None)
        playing = [entry for sides in on.values_list("sides", flat=True) for entry in sides]
        members = members.filter(entry__in=playing or _next_to_play(event))
    elif event.starts_at > clock.now() + NEAR:
        return set()
    return {owner or player for player, owner in members.values_list("player", "player__owner")}


def _next_to_play(event: Event) -> list[int]:
    if event.stages.filter(
        Q(starts_at__gt=clock.now() + NEAR) | Q(break_ends_at__gt=clock.now() + NEAR)
    ).exists():
        return []
    record = Record(event)
    stage = record.current
    draw = stage.format.step(record.facts_of(stage), record.stage_ms(stage, clock.now())).draw
    if draw:
        return [entry for table in draw.tables for entry in table.sides]
    return [seeding.entry_id for seeding in record.seedings(stage)]


def _pause(event_id: str, drop: Drop) -> None:
    with changing(event_id) as event:
        if event.is_over or pausing.open_pause(event):
            return
        event.pauses.create(
            reason=REASON,
            started_at=clock.to_datetime(drop.at),
            dropped=drop.people,
            stayed=drop.stayed,
        )
        for match_id in pausing.live_matches(event):
            rulings.await_reconnection(match_id, drop.at)
        said = "Paused the event, because {count} players had lost their connection."
        audit.record(None, event, "event-paused", said, count=len(drop.people), is_public=True)
        pausing.tell_of_pause(event, _CUT_OFF(event=event.name))
        call = _CALL(event=event.name, count=len(drop.people))
        tell_staff(event, STAFF_ROLES, pausing.CUT_OFF_CALL, call)


def _resume_if_back(event: Event, pause: Pause, people: People) -> None:
    resumes_at = _resumes_at(event, pause, people)
    is_too_long = clock.now() >= pause.started_at + LONGEST
    if is_too_long or (resumes_at and resumes_at <= clock.now()):
        with changing(event.pk) as locked:
            if (current := pausing.open_pause(locked)) and current == pause:
                current.was_overruled = is_too_long
                pausing.go_on(locked, current)
                said = "Resumed the event, because its players were back."
                if is_too_long:
                    said = "Resumed the event, after two hours of waiting for its players."
                audit.record(None, locked, "event-resumed", said, is_public=True)
    elif resumes_at != pause.resumes_at:
        Pause.objects.filter(pk=pause.pk).update(resumes_at=resumes_at)


def _resumes_at(event: Event, pause: Pause, people: People) -> datetime | None:
    """Once most are back, the rest have a moment to follow. Of two, one cannot hold the other."""
    connected = {one for one, heard_at in people.items() if heard_at is None}
    dropped = set(pause.dropped or ())
    missing = dropped - connected
    # Someone who goes on from another phone may come back as another player.
    back = max(len(dropped & connected), len(connected) - pause.stayed)
    if not missing & _needed(event):
        return clock.now()
    if back < len(missing):
        return None
    wait = event.real(RECONNECT_MS if back > len(missing) else HALF_BACK_MS)
    return min(filter(None, (pause.resumes_at, clock.now() + wait)))
