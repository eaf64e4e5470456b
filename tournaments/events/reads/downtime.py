"""Time that must not count against players, because of an outage or a pause."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from tournaments.core import clock
from tournaments.events.models import Event, Pause
from tournaments.matches.referee.outages import GAP_MS, RECONNECT_MS
from tournaments.matches.store import read_uptime

LONGEST_GRACE_MS = 10 * 60_000
JUST_NOW_MS = 60_000

Outages = Sequence[tuple[int, int]]


def read_outages() -> Outages:
    """The start and end of each. One that is still on ends now."""
    uptime, now_at = read_uptime(), clock.now_ms()
    if uptime.beat_at is not None and now_at - uptime.beat_at > GAP_MS:
        return (*uptime.outages, (uptime.beat_at, now_at))
    return uptime.outages


def downtime_between(event: Event, outages: Outages, since: datetime, until: datetime) -> timedelta:
    """As long as the event's matches stood still: each outage, and the wait to reconnect."""
    since_at, until_at = clock.to_ms(since), clock.to_ms(until)
    lost = (
        timedelta(milliseconds=min(ended_at, until_at) - max(started_at, since_at))
        + event.real(RECONNECT_MS)
        for started_at, ended_at in outages
        if ended_at > since_at and started_at < until_at
    )
    return sum(lost, timedelta())


def stood_still(
    event: Event, outages: Outages, pauses: Iterable[Pause], since: datetime, until: datetime
) -> timedelta:
    """The outages and the pauses together. Where they overlap, the time counts once."""
    lost, reached = timedelta(), since
    for pause in sorted(pauses, key=lambda pause: pause.started_at):
        begun, ended = max(pause.started_at, reached), min(pause.ended_at or until, until)
        if begun < ended:
            if reached < begun:
                lost += downtime_between(event, outages, reached, begun)
            lost, reached = lost + (ended - begun), ended
    if reached < until:
        lost += downtime_between(event, outages, reached, until)
    return lost


def downtime_since(event: Event, since: datetime) -> timedelta:
    return downtime_between(event, read_outages(), since, clock.now())


def grace_ms(outages: Outages) -> int:
    """How much longer a table waits if it opens during an outage or straight after one."""
    lately_at = clock.now_ms() - JUST_NOW_MS
    lengths = (ended_at - started_at for started_at, ended_at in outages if ended_at > lately_at)
    return min(LONGEST_GRACE_MS, max(lengths, default=0))
