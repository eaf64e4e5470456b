"""Stops and restarts the clocks: of one table, or of the whole event.

A match is held for as long as either pause lasts. Matches are written in the order of their ids,
as the batches of moves are, so that the two cannot deadlock.
"""

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.events import news
from tournaments.events.changes import make_due, require_running
from tournaments.events.driver import reminders
from tournaments.events.models import Event, Pause, TableMatch
from tournaments.events.news import News
from tournaments.events.reads.lineups import read_roster
from tournaments.events.reads.outline import Outline
from tournaments.events.reads.tables import running_matches
from tournaments.events.staff_actions import organizer_action, referee_action
from tournaments.events.staff_news import retract_from_staff
from tournaments.events.wording import one_line
from tournaments.formats.facts import GONE
from tournaments.matches import rulings
from tournaments.messages import Message, Wording, sentences
from tournaments.notices.outbox import refresh_pages
from tournaments.organizations import audit
from tournaments.players.models import Player

_PAUSED, _RESUMED = "event-paused", "event-resumed"
CUT_OFF_CALL = "event-cut-off"
MOST_LEFT_TO_START_MS = 5 * 60_000

_IS_PAUSED = Wording("event.paused", "{event} is paused.")
_GOES_ON = Wording("event.resumed", "{event} goes on.")


@organizer_action
def pause_event(actor: Player, event: Event, reason: str = "") -> None:
    """Holds every match and every draw.

    The break, an arena's clock and time caps stand still. It takes over a pause that the event
    made itself, which then lasts until the staff end it.
    """
    pause = open_pause(event) or Pause(event=event, started_at=clock.now())
    if event.is_over or not pause.pk:
        require_running(event)
    reason = one_line(reason)
    if pause.pk and not pause.is_automatic:
        raise Refusal("already_paused", "The event is already paused.")
    pause.reason, pause.dropped = reason, None
    pause.save()
    for match_id in live_matches(event):
        rulings.pause_match(match_id)
    audit.record(actor, event, "event-paused", "Paused the event.", reason=reason, is_public=True)
    tell_of_pause(event, sentences(_IS_PAUSED(event=event.name), reason))


@organizer_action
def resume_event(actor: Player, event: Event) -> None:
    """Ends the event's pause. A match that was paused on its own stays paused."""
    if (pause := open_pause(event)) is None:
        require_running(event)
        raise Refusal("not_paused", "The event is not paused.")
    pause.was_overruled = pause.is_automatic
    go_on(event, pause)
    audit.record(actor, event, "event-resumed", "Resumed the event.", is_public=True)


def go_on(event: Event, pause: Pause) -> None:
    """Ends the event's pause, under its lock. A table that was paused on its own stays paused."""
    _end(pause)
    still_held = set(event.pauses.filter(ended_at=None).values_list("match", flat=True))
    for match_id in live_matches(event):
        rulings.stop_awaiting_reconnection(match_id)
        if match_id not in still_held:
            rulings.resume_match(match_id)
    if event.is_scheduled:
        _put_off_start(event, pause)
    else:
        _put_off_next_round(event, pause)
    retract_from_staff(event, CUT_OFF_CALL)
    tell_of_pause(event, _GOES_ON(event=event.name), _RESUMED)
    make_due(event.pk)


def tell_of_pause(event: Event, message: Message, kind: str = _PAUSED) -> None:
    replaced = [_PAUSED, _RESUMED, *reminders.KINDS]
    news.tell_all(event, read_roster(event).values(), News(kind, message), replaced)


@referee_action
def pause_table(actor: Player, event: Event, match_id: str, reason: str = "") -> None:
    """Stops one match's clocks."""
    played, reason = live_match(event, match_id), one_line(reason)
    if open_pause(event, match_id):
        raise Refusal("already_paused", "That table is already paused.")
    event.pauses.create(match_id=match_id, reason=reason, started_at=clock.now())
    rulings.pause_match(match_id)
    refresh_pages(f"match:{match_id}")
    said = "Paused {table}."
    audit.record(
        actor, event, "table-paused", said, table=played.title, reason=reason, is_public=True
    )


@referee_action
def resume_table(actor: Player, event: Event, match_id: str) -> None:
    """Ends a match's own pause.

    While the event is paused, the match then waits with all the others.
    """
    played = live_match(event, match_id)
    if (pause := open_pause(event, match_id)) is None:
        raise Refusal("not_paused", "That table is not paused on its own.")
    _end(pause)
    if not open_pause(event):
        rulings.resume_match(match_id)
    refresh_pages(f"match:{match_id}")
    said = "Resumed {table}."
    audit.record(actor, event, "table-resumed", said, table=played.title, is_public=True)


def live_match(event: Event, match_id: str) -> TableMatch:
    found = running_matches(event).filter(match=match_id).select_related("table__round__stage")
    if played := found.first():
        return played
    raise Refusal("match_over", "That match is no longer on.")


def live_matches(event: Event) -> list[str]:
    return list(running_matches(event).order_by("match").values_list("match", flat=True))


def open_pause(event: Event, match_id: str | None = None) -> Pause | None:
    return event.pauses.filter(match=match_id, ended_at=None).first()


def _end(pause: Pause) -> None:
    pause.ended_at = clock.now()
    pause.save(update_fields=["ended_at", "was_overruled"])


def _put_off_start(event: Event, pause: Pause) -> None:
    """Those who could not check in get the time that they had left, or five minutes of it."""
    unready = event.entries.filter(checked_in_at=None).exclude(status__in=GONE)
    if pause.is_automatic:
        unready = unready.filter(members__player__in=pause.dropped or ())
    needs_time = event.is_checking_in and unready.exists()
    most_ms = MOST_LEFT_TO_START_MS if needs_time else reminders.COUNTDOWN_S * 1000
    left = min(event.starts_at - pause.started_at, event.real(most_ms))
    event.starts_at = max(event.starts_at, clock.now() + left)
    event.save(update_fields=["starts_at"])
    reminders.expect(event, event.starts_at)


def _put_off_next_round(event: Event, pause: Pause) -> None:
    """What was left of the break is left still. A fixed time holds if it leaves a break.

    Those who were only offline have had their break, and get the countdown.
    """
    stage, paused_at = Outline(event).current, pause.started_at
    most_s = min(event.break_s, reminders.COUNTDOWN_S) if pause.is_automatic else event.break_s
    for field in ("starts_at", "break_ends_at"):
        if (was := getattr(stage, field)) and was > paused_at:
            left = min(was - paused_at, event.real(most_s * 1000))
            setattr(stage, field, max(was, clock.now() + left))
            stage.save(update_fields=[field])
            reminders.expect(event, getattr(stage, field))
