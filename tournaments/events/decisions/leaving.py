"""What leaving an event does to a match that is on."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tournaments.events.models import Entry, Event, ScoreReport, TableMatch
from tournaments.events.reads.bans import is_banned
from tournaments.events.reads.excerpt import Excerpt
from tournaments.events.reads.scoresheets import outcome_of, sheet_of
from tournaments.formats.facts import Status
from tournaments.matches.referee.commands import Command, Disqualify, Remove, Rule
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.matches.referee.ranking import (
    abandoned_outcome,
    sides_left,
    with_disqualified_last,
)
from tournaments.matches.store import foresee, submit
from tournaments.notices.outbox import mark_seen
from tournaments.players.models import Player


def is_seeded(event: Event, entry: Entry) -> bool:
    return not (event.is_yet_to_start or entry.is_waiting)


def forfeit(event: Event, entries: Collection[int], by: Player | None) -> None:
    """It is already stored who is disqualified."""
    record = Excerpt(event, entries=entries)
    for played in record.running_in_lock_order():
        if not (commands := _commands(record, played, entries, by)):
            continue
        for command in commands:
            state = submit(played.match_id, command)
        if state.ending:
            ScoreReport.objects.filter(table_match=played).delete()
        gone = [seat.player for seat in state.seats if seat.is_gone]
        mark_seen(gone, path=played.match.get_absolute_url())


def outcome_of_forfeit(
    record: Excerpt, played: TableMatch, entries: Collection[int], by: Player | None
) -> Outcome | None:
    """The result that `forfeit` would give a match that is on. None if it would go on.

    It locks and writes nothing, so the record may hold a status that is not yet stored.
    """
    commands = _commands(record, played, entries, by)
    return foresee(played.match_id, commands).outcome if commands else None


def _commands(
    record: Excerpt, played: TableMatch, entries: Collection[int], by: Player | None
) -> list[Command]:
    """By seat, since a match that is on stays with a player who has been substituted."""
    if not (leaving := sorted(set(entries).intersection(played.sides))):
        return []
    match, signed = played.match, by.pk if by else None
    seats = {seat.number: seat for seat in match.seats.select_related("player")}
    sides = played.seats_by_entry
    report = ScoreReport.objects.filter(table_match=played).first()
    marks: list[Disqualify] = []
    removals: list[Command] = []
    for entry in leaving:
        players = [player for number in sides[entry] if (player := seats[number].player)]
        if record.roster[entry].entry.status == Status.DISQUALIFIED:
            marks += [Disqualify(player.pk) for player in players]
        elif banned := [one for one in players if is_banned(one, record.event)]:
            marks += [Disqualify(player.pk, spares_partner=True) for player in banned]
        elif report and not sheet_of(match, report)[played.sides.index(entry)].is_absent:
            continue  # They have played, and going home changes nothing about that.
        removals += [Remove(player.pk, signed) for player in players]
    if report and (played_out := _reported_outcome(played, report, marks, removals, signed)):
        return [*marks, Rule(played_out, replaces=0)]
    if len(leaving) > 1 and not report:
        state = foresee(match.pk, [])
        if not sides_left(state, without=[seat for entry in leaving for seat in sides[entry]]):
            # Taken out one by one, the last of them would win it.
            return [*marks, Rule(replace(abandoned_outcome(state), decided_by=signed), replaces=0)]
    return [*marks, *removals]


def _reported_outcome(
    played: TableMatch,
    report: ScoreReport,
    marks: Sequence[Disqualify],
    removals: Sequence[Command],
    signed: int | None,
) -> Outcome | None:
    """A real table that has reported was played. So what would be a walkover is a rated loss."""
    match = played.match
    state = foresee(match.pk, [*marks, *removals])
    players = {mark.player for mark in marks}
    out = {seat for seat in state.disqualified if state.seat(seat).player in players}
    if not (state.outcome and out):
        return None
    reported = outcome_of(match, sheet_of(match, report), Source.REFEREE)
    if reported.source is Source.WALKOVER:
        return None
    outcome = with_disqualified_last(reported, match.sides, out)
    return replace(outcome, decided_by=signed)
