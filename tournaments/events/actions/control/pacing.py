"""Gives latecomers more time, and cuts a break short."""

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.events.actions.control.pausing import live_match, live_matches
from tournaments.events.changes import make_due, require_running
from tournaments.events.driver import reminders
from tournaments.events.models import EntryPlayer, Event
from tournaments.events.reads.outline import Outline
from tournaments.events.staff_actions import referee_action
from tournaments.events.wording import span
from tournaments.matches import rulings
from tournaments.notices.outbox import retract_notices
from tournaments.organizations import audit
from tournaments.players.models import Player

MOST_MINUTES = 60


@referee_action
def extend_no_show(actor: Player, event: Event, minutes: int, match_id: str | None = None) -> int:
    """Gives latecomers more time at every match that waits for them.

    The reply says how many now wait longer.
    """
    if not 1 <= minutes <= MOST_MINUTES:
        raise Refusal("bad_minutes", f"Add from 1 to {MOST_MINUTES} minutes.")
    played = live_match(event, match_id) if match_id else None
    in_order = [played.match_id] if played else live_matches(event)
    extended = sum(rulings.extend_no_show(one, minutes * 60_000) for one in in_order)
    if not extended:
        what = "That table is no longer" if match_id else "No table is"
        raise Refusal("not_waiting", f"{what} waiting. A match can be restarted instead.")
    text, time = "Gave latecomers {time} more at {tables}.", span(minutes * 60)
    tables = played.title if played else "every table"
    audit.record(actor, event, "no-show-extended", text, time=time, tables=tables, is_public=True)
    return extended


@referee_action
def end_break(actor: Player, event: Event) -> None:
    """Has the next round or stage drawn now."""
    require_running(event)
    record, now = Outline(event), clock.now()
    stage = record.current
    if record.pause:
        raise Refusal("paused", "The event is paused. Resume it first.")
    if stage.starts_at and stage.starts_at > now:
        stage.starts_at = now
    elif stage.break_ends_at and stage.break_ends_at > now:
        stage.break_ends_at = now
    else:
        raise Refusal("no_break", "There is no break on.")
    stage.save(update_fields=["starts_at", "break_ends_at"])
    players = EntryPlayer.objects.filter(event=event, entry__is_waiting=False).values("player")
    retract_notices(players, path=event.get_absolute_url(), kinds=reminders.KINDS)
    audit.record(actor, event, "break-ended", "Ended the break early.")
    make_due(event.pk)
