"""An event's start, the step from stage to stage, and its end. The caller holds the lock."""

from dataclasses import replace

from games.refusal import Refusal
from games.registry import get_game
from tournaments.core import clock
from tournaments.events import followers, news
from tournaments.events.changes import ask_for_next
from tournaments.events.driver import fields, reminders
from tournaments.events.driver.draw_review import release
from tournaments.events.driver.final_ranks import clear_ranks, store_ranks
from tournaments.events.entries import registration, teams
from tournaments.events.entries.roster import remove_unseeded
from tournaments.events.models import Event, Seeding, Stage
from tournaments.events.news import News
from tournaments.events.reads import timetable
from tournaments.events.reads.lineups import Lineup, read_everyone
from tournaments.events.reads.record import Record
from tournaments.events.reads.scoresheets import void_outcome
from tournaments.events.reads.seeding import seed_order
from tournaments.formats.facts import Status
from tournaments.matches import rulings
from tournaments.matches.models import LogEntry, Match
from tournaments.matches.participation import Part
from tournaments.matches.referee.entries import EntryKind
from tournaments.messages import Wording, sentences
from tournaments.notices.outbox import retract_notices
from tournaments.players.models import Player

_CANCELLED = Wording("event.cancelled", "{event} is cancelled.")
_FINISHED = Wording("event.finished", "{event} is over. You came {place:ordinal} of {entrants}.")


def shortfall(event: Event) -> str:
    """Why the field is too small to start, or nothing if it is not."""
    entrants = registration.count_entrants(event)
    if entrants >= event.min_entrants:
        return ""
    noun = "teams" if event.team_size > 1 else "players"
    done = "checked in" if event.is_checking_in else "joined"
    return f"It takes at least {event.min_entrants} {noun}, and {entrants or 'none'} had {done}."


def start(event: Event) -> None:
    entered = Player.objects.filter(entered__event=event)
    retract_notices(entered, path=event.get_absolute_url())
    remove_unseeded(event, list(entered.exclude(deleted_at=None)))
    event.pauses.filter(ended_at=None).update(ended_at=clock.now())
    registration.close_check_in(event)
    teams.give_partners(event)
    event.status, event.started_at, event.remind_at = Event.Status.RUNNING, clock.now(), None
    # Or a weekly event, as a copy of the one before, would keep its first rules for ever.
    event.rules_version = get_game(event.game).version
    event.save(update_fields=["status", "started_at", "remind_at", "rules_version"])
    stage, field = event.stages.get(number=1), enumerate(seed_order(event), 1)
    Seeding.objects.bulk_create(Seeding(stage=stage, entry_id=one, seed=n) for n, one in field)
    event.stages.filter(number=1).update(starts_at=event.started_at)
    ask_for_next(event)


def close_stage(record: Record) -> None:
    """The next stage starts after a break, or the event is finished."""
    event, stage, now = record.event, record.current, clock.now()
    fields.store_statuses(record, stage)
    stage.ended_at, stage.break_ends_at, stage.waits = now, None, []
    stage.save(update_fields=["ended_at", "break_ends_at", "waits"])
    if _nobody_came(record):
        cancel(event, "Nobody came to play.")
    elif stage.is_stopped or stage is record.stages[-1]:
        _finish(record)
    else:
        # Where too few were left for a table, nobody needs a break.
        starts_at = timetable.next_round_at(record, stage) if record.tables[stage.pk] else now
        event.stages.filter(number=stage.number + 1).update(starts_at=starts_at)
        reminders.expect(event, starts_at)
        # A pause in an arena must not cost a qualifier their next stage.
        event.entries.filter(status=Status.AWAY).update(status=Status.PRESENT)


def reopen(event: Event, stage: Stage) -> None:
    """After a decision, the last stage that was reached is under way again."""
    stage.ended_at = None
    stage.save(update_fields=["ended_at"])
    if event.is_over:
        event.status, event.ended_at = Event.Status.RUNNING, None
        event.save(update_fields=["status", "ended_at"])
        clear_ranks(event)
        entered = Player.objects.filter(entered__event=event)
        retract_notices(entered, path=event.get_absolute_url(), kinds=["event-finished"])


def cancel(event: Event, reason: str, actor: Player | None = None) -> None:
    """Matches that are still on count for nothing. Those that have ended stay, and stay rated."""
    record = Record(event)
    for played in record.running_in_lock_order():
        _void(played.match, actor)
    event.cancel_reason = reason
    word = sentences(_CANCELLED(event=event.name), reason)
    everyone, told = read_everyone(event), News("event-cancelled", word, by_mail=True)
    news.tell_all(event, everyone, told)
    aware = [player.pk for team in everyone for player in team.people]
    followers.tell_of_cancellation(event, told, besides=[*aware, actor.pk] if actor else aware)
    _end(event, Event.Status.CANCELLED)
    ask_for_next(event)


def _nobody_came(record: Record) -> bool:
    """A table that everyone left is all forfeits too, but there play began.

    What a person decided may be a mistake, and a cancelled event could not be reopened.
    """
    if any(one.decided_by_id for one in record.results.values()) or record.event.decisions.exists():
        return False
    sides = (side for played in record.all_matches() for side in record.parts_in(played).values())
    if {seat.part for side in sides for seat in side.seats} != {Part.ABSENT}:
        return False
    log = LogEntry.objects.filter(match__at_table__table__round__stage__event=record.event)
    return not log.filter(kind__in=(EntryKind.ACTED, EntryKind.TIMED_OUT, EntryKind.WOKE)).exists()


def _finish(record: Record) -> None:
    event = record.event
    _end(event, Event.Status.FINISHED)
    store_ranks(record)

    def result(team: Lineup) -> News:
        word = _FINISHED(event=event.name, place=team.entry.rank or 0, entrants=len(record.roster))
        return News("event-finished", word)

    # It would replace the reason that someone was given for their disqualification.
    ranked = (team for team in record.roster.values() if team.entry.status != Status.DISQUALIFIED)
    news.tell(event, ((team, result(team)) for team in ranked))


def _end(event: Event, status: Event.Status) -> None:
    event.status, event.ended_at, event.due_at = status, clock.now(), None
    event.save(update_fields=["status", "ended_at", "due_at", "cancel_reason"])
    registration.close_waitlist(event)
    event.pauses.filter(ended_at=None).update(ended_at=event.ended_at)
    release(event)


def _void(match: Match, actor: Player | None) -> None:
    outcome = replace(
        void_outcome(match),
        decided_by=actor.pk if actor else None,
        reason="The event was cancelled.",
    )
    try:
        rulings.rule_result(match.pk, outcome, replaces=0)
    except Refusal as refusal:
        if refusal.code != "result_changed":  # It has just been played out, and that stands.
            raise
