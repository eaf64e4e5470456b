"""Pauses an event when most of its players lose their connections, and resumes it when they return.

That is how the server sees a hall's router or a proxy fail.
"""

import logging
from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Prefetch, Q

from tournaments.core import clock
from tournaments.events.actions.control import pausing
from tournaments.events.changes import changing
from tournaments.events.driver.connections import Drop, People, Watch, find_drops, read_people
from tournaments.events.driver.reminders import COUNTDOWN_S
from tournaments.events.models import EntryPlayer, Event, Pause
from tournaments.events.reads.downtime import read_outages
from tournaments.events.reads.held_draws import held_draw
from tournaments.events.reads.record import Record
from tournaments.events.reads.tables import running_matches
from tournaments.events.staff_news import tell_staff
from tournaments.matches import rulings
from tournaments.matches.models import Connection
from tournaments.matches.referee.cut_offs import TOGETHER_MS
from tournaments.matches.referee.outages import RECONNECT_MS
from tournaments.matches.referee.state import Status
from tournaments.messages import Wording
from tournaments.organizations import audit
from tournaments.organizations.models import Membership
from tournaments.organizations.roles import STAFF_ROLES

logger = logging.getLogger(__name__)

BETWEEN_PAGES_MS = 8_000
SHORTEST_MS = 5_000
"""Real time. At any clock rate, a ping takes this long to tell two silences apart."""
DROP_COUNTS_FOR = timedelta(minutes=30)
NEAR = timedelta(minutes=5)
"""Before a start. From then on, someone who has yet to check in is about to miss it."""
LOADING_MS = 30_000
HALF_BACK_MS = 60_000
LONGEST = timedelta(hours=2)
PATIENCE = timedelta(minutes=15)
PATIENCE_RENEWS_AFTER = timedelta(hours=12)
MOST_OVERRULINGS = 2
"""After that many, someone who keeps dropping no longer counts."""

REASON = "Most players lost their connection. The event goes on by itself when most are back."
_CUT_OFF = Wording(
    "event.cut-off",
    "{event} is paused, because most players lost their connection. It goes on when most are back.",
)
_CALL = Wording(
    "event.cut-off-call",
    "{event} has paused itself: {count} players lost their connection. Please check the network,"
    " and that their screens are on.",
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
    if not (drops := list(find_drops(counted, watch))):
        return
    needed = _needed(event, is_patient=True)
    drop = next((one for one in drops if needed.intersection(one.people)), None)
    if drop is None:
        return
    is_anyone_here = None in people.values()
    if is_anyone_here and not _patience_left(pauses) and not _has_staff_dropped(event, drop.at):
        return
    last_ends = (clock.to_ms(one.ended_at) for one in pauses if one.ended_at)
    _pause(event.pk, drop._replace(at=max([drop.at, up_since_at, *last_ends])))


def _real_ms(event: Event, event_ms: int) -> int:
    return max(SHORTEST_MS, round(event_ms / event.clock_rate))


def _needed(event: Event, *, is_patient: bool = False) -> set[int]:
    """Those who are about to miss something. The others may close their pages when they like.

    `is_patient` leaves out those who have just been called to a table, and may be loading its page.
    """
    members = EntryPlayer.objects.filter(event=event, player__bot_level="")
    soon = clock.now() + timedelta(milliseconds=_real_ms(event, COUNTDOWN_S * 1000))
    if event.is_running:
        awaiting = on = running_matches(event)
        if is_patient:
            loading = event.real(min(LOADING_MS, event.no_show_s * 1000 // 2))
            is_new = Q(match__status=Status.WAITING, match__created_at__gt=clock.now() - loading)
            awaiting = on.exclude(is_new)
        playing = [entry for sides in awaiting.values_list("sides", flat=True) for entry in sides]
        members = members.filter(entry__in=playing if on.exists() else _next_to_play(event, soon))
    elif event.starts_at > soon:
        if not event.is_checking_in or event.starts_at > clock.now() + NEAR:
            return set()
        members = members.filter(entry__checked_in_at=None)
    return {owner or player for player, owner in members.values_list("player", "player__owner")}


def _next_to_play(event: Event, soon: datetime) -> list[int]:
    is_later = Q(starts_at__gt=soon) | Q(break_ends_at__gt=soon)
    if held_draw(event) or event.stages.filter(is_later).exists():
        return []
    record = Record(event)
    stage = record.current
    if draw := record.step_of(stage).draw:
        return [entry for table in draw.tables for entry in table.sides]
    return [seeding.entry_id for seeding in record.seedings(stage)]


def _patience_left(pauses: Sequence[Pause]) -> timedelta:
    """Anyone can make a majority out of guests, so those who are connected wait only so long."""
    waits = (
        one.ended_at - one.others_wait_since
        for one in pauses
        if one.is_automatic and one.others_wait_since and one.ended_at
        if one.ended_at > clock.now() - PATIENCE_RENEWS_AFTER
    )
    return max(timedelta(), PATIENCE - sum(waits, timedelta()))


def _has_staff_dropped(event: Event, at: int) -> bool:
    """No player can bring that about, and it leaves nobody to keep the event paused."""
    staff = Membership.objects.filter(organization=event.organization_id, role__in=STAFF_ROLES)
    together_ms = _real_ms(event, TOGETHER_MS)
    then = clock.to_datetime(at - together_ms), clock.to_datetime(at + together_ms)
    return Connection.objects.filter(
        player_id__in=staff.values("player"), until__range=then
    ).exists()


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
    connected = {one for one, heard_at in people.items() if heard_at is None}
    is_first_wait = connected and pause.others_wait_since is None
    if is_first_wait and not _has_staff_dropped(event, clock.to_ms(pause.started_at)):
        pause.others_wait_since = clock.now()
        Pause.objects.filter(pk=pause.pk).update(others_wait_since=pause.others_wait_since)
    resumes_at = _resumes_at(event, pause, connected)
    are_back = resumes_at is not None and resumes_at <= clock.now()
    if are_back or gives_up_at(event, pause) <= clock.now():
        with changing(event.pk) as locked:
            current = pausing.open_pause(locked)
            if current and current == pause and current.is_automatic:
                current.was_overruled = not are_back
                pausing.go_on(locked, current)
                said = "Resumed the event, because its players were back."
                if not are_back:
                    said = "Resumed the event, because it could not wait longer for its players."
                audit.record(None, locked, "event-resumed", said, is_public=True)
    elif resumes_at != pause.resumes_at:
        Pause.objects.filter(pk=pause.pk).update(resumes_at=resumes_at)


def gives_up_at(event: Event, pause: Pause) -> datetime:
    """When an automatic pause ends even if those who dropped are not back."""
    latest = pause.started_at + LONGEST
    if pause.others_wait_since is None:
        return latest
    left = max(_patience_left(list(event.pauses.all())), event.real(HALF_BACK_MS))
    return min(latest, pause.others_wait_since + left)


def _resumes_at(event: Event, pause: Pause, connected: set[int]) -> datetime | None:
    """Once most are back, the rest have a moment to follow. Of two, one cannot hold the other."""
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
