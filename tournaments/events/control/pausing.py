"""Stops and restarts the clocks: of one table, or of the whole event.

A match is held for as long as either pause lasts. Matches are written in the order of their ids,
as the batches of moves are, so that the two cannot deadlock.
"""

from datetime import datetime

from games.refusal import Refusal
from tournaments import clock
from tournaments.events import audit, news
from tournaments.events.changes import changing, make_due, require_running
from tournaments.events.entrants.roster import read_roster
from tournaments.events.models import Event, Pause, TableMatch
from tournaments.events.news import News
from tournaments.events.organizations.roles import require_organizer, require_referee
from tournaments.events.record import Record
from tournaments.events.running import reminders
from tournaments.events.wording import one_line
from tournaments.matches import rulings
from tournaments.messages import Wording, sentences
from tournaments.notices.outbox import refresh_pages
from tournaments.players.models import Player

_PAUSED, _RESUMED = "event-paused", "event-resumed"

_IS_PAUSED = Wording("event.paused", "{event} is paused.")
_GOES_ON = Wording("event.resumed", "{event} goes on.")


def pause_event(actor: Player, event_id: str, reason: str = "") -> None:
    """Holds every match and every draw. The break, an arena's clock and time caps stand still."""
    with changing(event_id) as event:
        require_organizer(actor, event)
        require_running(event)
        reason = one_line(reason)
        if _open_pause(event):
            raise Refusal("already_paused", "The event is already paused.")
        event.pauses.create(reason=reason, started_at=clock.now())
        for match_id in _live_matches(event):
            rulings.pause_match(match_id)
        audit.record(
            actor, event, "event-paused", "Paused the event.", reason=reason, is_public=True
        )
        _tell(event, News(_PAUSED, sentences(_IS_PAUSED(event=event.name), reason)))


def resume_event(actor: Player, event_id: str) -> None:
    """A table that was paused on its own stays paused."""
    with changing(event_id) as event:
        require_organizer(actor, event)
        require_running(event)
        if (pause := _open_pause(event)) is None:
            raise Refusal("not_paused", "The event is not paused.")
        _end(pause)
        still_held = set(event.pauses.filter(ended_at=None).values_list("match", flat=True))
        for match_id in _live_matches(event):
            if match_id not in still_held:
                rulings.resume_match(match_id)
        _put_off_next_round(event, pause.started_at)
        audit.record(actor, event, "event-resumed", "Resumed the event.", is_public=True)
        _tell(event, News(_RESUMED, _GOES_ON(event=event.name)))
        make_due(event.pk)


def pause_table(actor: Player, event_id: str, match_id: str, reason: str = "") -> None:
    with changing(event_id) as event:
        require_referee(actor, event)
        played, reason = live_match(event, match_id), one_line(reason)
        if _open_pause(event, match_id):
            raise Refusal("already_paused", "That table is already paused.")
        event.pauses.create(match_id=match_id, reason=reason, started_at=clock.now())
        rulings.pause_match(match_id)
        refresh_pages(f"match:{match_id}")
        said = "Paused {table}."
        audit.record(
            actor, event, "table-paused", said, table=played.title, reason=reason, is_public=True
        )


def resume_table(actor: Player, event_id: str, match_id: str) -> None:
    """While the event is paused, the table then waits with all the others."""
    with changing(event_id) as event:
        require_referee(actor, event)
        played = live_match(event, match_id)
        if (pause := _open_pause(event, match_id)) is None:
            raise Refusal("not_paused", "That table is not paused on its own.")
        _end(pause)
        if not _open_pause(event):
            rulings.resume_match(match_id)
        refresh_pages(f"match:{match_id}")
        said = "Resumed {table}."
        audit.record(actor, event, "table-resumed", said, table=played.title, is_public=True)


def live_match(event: Event, match_id: str) -> TableMatch:
    live = TableMatch.objects.filter(table__round__stage__event=event, match__ended_at=None)
    if played := live.filter(match=match_id).select_related("table__round__stage").first():
        return played
    raise Refusal("match_over", "That match is no longer on.")


def _live_matches(event: Event) -> list[str]:
    live = TableMatch.objects.filter(table__round__stage__event=event, match__ended_at=None)
    return list(live.order_by("match").values_list("match", flat=True))


def _open_pause(event: Event, match_id: str | None = None) -> Pause | None:
    return event.pauses.filter(match=match_id, ended_at=None).first()


def _end(pause: Pause) -> None:
    pause.ended_at = clock.now()
    pause.save(update_fields=["ended_at"])


def _put_off_next_round(event: Event, paused_at: datetime) -> None:
    """What was left of the break is left still. A fixed time holds if it leaves a break."""
    stage = Record(event).current
    for field in ("starts_at", "break_ends_at"):
        if (was := getattr(stage, field)) and was > paused_at:
            left = min(was - paused_at, event.real(event.break_s * 1000))
            setattr(stage, field, max(was, clock.now() + left))
            stage.save(update_fields=[field])
            reminders.expect(event, getattr(stage, field))


def _tell(event: Event, word: News) -> None:
    told = ((team, word) for team in read_roster(event).values())
    news.tell(event, told, replacing=[_PAUSED, _RESUMED, *reminders.KINDS])
