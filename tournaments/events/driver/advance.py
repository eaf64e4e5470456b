"""Runs any event, by asking its format what comes next. It names no format and no game."""

from dataclasses import asdict
from datetime import datetime

from django.db import transaction
from django.db.models import Q

from tournaments.core import clock
from tournaments.core.nudges import nudge
from tournaments.events.changes import ADVANCE_TASK, changing
from tournaments.events.driver import fields, lifecycle, reminders, rounds
from tournaments.events.driver.draw_review import hold, release
from tournaments.events.entries import registration
from tournaments.events.models import Event, Stage
from tournaments.events.reads import timetable
from tournaments.events.reads.held_draws import needs_review
from tournaments.events.reads.lineups import read_everyone, read_roster
from tournaments.events.reads.record import Record
from tournaments.formats.contract import Draw, Step

LONGEST_COUNTDOWN_S = 60
"""Celery holds a countdown in a worker's memory. A longer break is left to the sweep."""


@transaction.atomic(savepoint=False)
def advance_if_due(event_id: str) -> None:
    """Of several nudges the first does the work of all. The others wait for it, and find none."""
    due_or_leased = Q(due_at__lte=clock.now()) | Q(attempts__gt=0)
    if Event.objects.select_for_update(no_key=True).filter(due_or_leased, pk=event_id).exists():
        advance_event(event_id)


def advance_event(event_id: str) -> None:
    """Does all that is due, in one transaction. It works from the facts, so twice is as once."""
    with changing(event_id) as event:
        if event.status == Event.Status.FINISHED:
            lifecycle.store_ranks(Record(event))  # A result may have been revised.
        event.due_at, event.attempts = _start(event) if event.is_scheduled else _run(event), 0
        event.save(update_fields=["due_at", "attempts"])


def _start(event: Event) -> datetime | None:
    """If its time has come. It says when to look again."""
    if event.pauses.filter(ended_at=None).exists():
        return None  # The end of the pause makes it due.
    if clock.now() < event.starts_at:
        reminders.remind(event, event.starts_at, read_everyone(event))
        return event.next_moment()
    if shortfall := lifecycle.shortfall(event):
        lifecycle.cancel(event, f"Too few came. {shortfall}")
    else:
        lifecycle.start(event)
    return _run(event)


def _run(event: Event) -> datetime | None:
    """Follows the format until there is only waiting left, and says when to look again.

    What it stores is added to the record, which is read again only if more than that has changed.
    """
    record: Record | None = None
    while event.is_running:
        record, now = record or Record(event), clock.now()
        stage = record.current
        assert stage.starts_at is not None
        fields.store_field(record)
        if record.pause and not stage.is_stopped:
            return None
        if now < stage.starts_at:
            release(event)
            registration.fill_places(event)
            qualifiers = [record.roster[seeding.entry_id] for seeding in record.seedings(stage)]
            return reminders.remind(event, stage.starts_at, qualifiers)
        step = record.step_of(stage)
        is_resting = _keep_break(record, stage, step)
        if step.draw and not is_resting and needs_review(event, stage, step.draw):
            return _await_review(record, step.draw)
        release(event)
        is_outdated = record.has_open_field(stage) or any(one.absent for one in step.openings)
        if step.over and not is_resting:
            lifecycle.close_stage(record)
        elif step.openings:
            for played in rounds.open_matches(record, stage, step.openings):
                record.matches[played.table_id].append(played)
        elif step.draw and not is_resting:
            for table, entries in rounds.publish_draw(stage, step.draw).items():
                record.tables[stage.pk].append(table)
                record.rounds[table.round_id], record.sides[table.pk] = table.round, entries
        else:
            return _wait(record, stage, step)
        record.forget_derived()
        record = None if step.over or is_outdated else record
    return None


def _await_review(record: Record, draw: Draw) -> datetime | None:
    """Someone who gets a place from the waitlist changes the draw, so it is looked at again."""
    event = record.event
    registration.fill_places(event)
    if read_roster(event).keys() != record.roster.keys():
        return _run(event)
    hold(event, draw)
    return None


def _wait(record: Record, stage: Stage, step: Step) -> datetime | None:
    event = record.event
    stage.waits = [asdict(wait) for wait in step.waits]
    stage.save(update_fields=["waits"])
    registration.fill_places(event)  # The last draw may have ended late entry.
    if step.draw and stage.break_ends_at:
        tables = (table for table in step.draw.tables if not table.is_bye)
        expected = [record.roster[side] for table in tables for side in table.sides]
        return reminders.remind(event, stage.break_ends_at, expected)
    if step.wake_ms is None:
        return stage.break_ends_at
    return record.moment_of(stage, step.wake_ms)


def _keep_break(record: Record, stage: Stage, step: Step) -> bool:
    """Starts or ends the break before a draw, and says whether it is on.

    The draw is dropped meanwhile and made afresh afterwards, with whoever is there by then.
    """
    if not (step.unless_they_return or (step.draw and step.draw.follows_break)):
        ends_at = None
    elif (ends_at := stage.break_ends_at) is None:
        ends_at = timetable.next_round_at(record, stage)
        reminders.expect(record.event, ends_at)
        if 0 < (length_s := (ends_at - clock.now()).total_seconds()) <= LONGEST_COUNTDOWN_S:
            nudge(ADVANCE_TASK, stage.event_id, countdown_s=length_s)
    if ends_at != stage.break_ends_at:
        stage.break_ends_at = ends_at
        stage.save(update_fields=["break_ends_at"])
    return ends_at is not None and clock.now() < ends_at
