"""Who goes on: stores a later stage's field, and tells those who come or go before a draw."""

from tournaments.events import news
from tournaments.events.models import Seeding, Stage
from tournaments.events.news import News
from tournaments.events.reads.record import Record
from tournaments.formats.contract import Slot
from tournaments.messages import Wording

KIND = "event-qualified"

_IN = Wording("stage.moved-in", "You now have a place in the next stage of {event}.")
_OUT = Wording("stage.moved-out", "You no longer have a place in the next stage of {event}.")
_UP = Wording("bracket.moved-up", "You are not out after all. You play on in {event}.")
_DOWN = Wording(
    "bracket.moved-down", "The place that you were given in {event} goes to someone else after all."
)


def store_field(record: Record) -> None:
    """The caller holds the lock, and calls it before any draw. Whoever comes or goes is told."""
    stage, event = record.current, record.event
    if not record.has_open_field(stage):
        return
    store_statuses(record, record.stages[stage.number - 2])
    was = {one.entry_id: one.seed for one in record.stored_seedings if one.stage_id == stage.pk}
    field = record.seedings(stage)
    now = {seeding.entry_id: seeding.seed for seeding in field}
    if was == now:
        return
    stage.seedings.filter(replaced_by=None).exclude(entry__in=now).delete()
    Seeding.objects.bulk_update([one for one in field if one.pk], ["seed"])
    Seeding.objects.bulk_create(one for one in field if not one.pk)
    if was:
        told = (
            (record.roster[entry], News(KIND, (_IN if entry in now else _OUT)(event=event.name)))
            for entry in sorted(was.keys() ^ now.keys())
            if not record.roster[entry].is_gone
        )
        news.tell(event, told)


def tell_of_moves_up(before: Record, after: Record) -> None:
    """In a bracket a loser can be given someone else's place, and would not know of it."""
    stage, event = after.current, after.event
    if not (event.is_running and after.is_whole) or stage != before.current:
        return
    was, now = _going_on(before), _going_on(after)
    up = {key[1]: _UP for key, slot in now.items() if slot.moved_up and key not in was}
    down = {key[1]: _DOWN for key, slot in was.items() if slot.moved_up and key not in now}
    told = (
        (after.roster[entry], News(KIND, word(event=event.name)))
        for entry, word in (down | up).items()
        if not after.roster[entry].is_gone
    )
    news.tell(event, told, replacing=[KIND])


def _going_on(record: Record) -> dict[tuple[str, int], Slot]:
    """By table and entry. Nobody goes on from a last table."""
    boxes = record.current.format.boxes(record.facts_of(record.current))
    feeding = {slot.source for box in boxes for slot in box.slots}
    return {
        (box.key, slot.entrant): slot
        for box in boxes
        for slot in box.slots
        if slot.entrant and slot.advanced and box.key in feeding
    }


def store_statuses(record: Record, stage: Stage) -> None:
    """Everyone's as it is now, so that leaving later does not change this stage's standings."""
    entrants = record.facts_of(stage).by_id
    seedings = record.seedings(stage)
    changed = [one for one in seedings if one.closing_status != entrants[one.entry_id].status]
    for seeding in changed:
        seeding.closing_status = entrants[seeding.entry_id].status
    Seeding.objects.bulk_update(changed, ["closing_status"])
