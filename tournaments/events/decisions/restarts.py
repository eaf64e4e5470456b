"""Has a match that is on start over: at a referee's word, or because its players changed."""

from dataclasses import replace

from games.refusal import Refusal
from tournaments.events.decisions import leaving, own_tables
from tournaments.events.driver import rounds
from tournaments.events.driver.rounds import plan_of
from tournaments.events.models import Event, ScoreReport, TableMatch
from tournaments.events.reads.excerpt import Excerpt
from tournaments.events.reads.scoresheets import find_match, void_outcome
from tournaments.events.staff_actions import referee_action
from tournaments.formats.contract import Opening
from tournaments.formats.facts import GONE
from tournaments.matches import rulings, tables
from tournaments.matches.store import open_journal
from tournaments.organizations import audit
from tournaments.players.models import Player


@referee_action
def restart_match(actor: Player, event: Event, match_id: str, reason: str) -> None:
    """Voids a match that is on, and calls its players to a fresh one."""
    played, reason = find_match(event, match_id), audit.require_reason(reason)
    if played.match.is_over_the_board:
        raise Refusal("over_the_board", "Ask the players to start again, then enter the scores.")
    if played.match.revision:
        raise Refusal("match_over", "This match has ended. To have it played again, void it.")
    own_tables.require_impartial(actor, event, played)
    start_over(actor, event, played, reason)


def start_over(actor: Player, event: Event, played: TableMatch, reason: str) -> None:
    """The caller holds the lock, and has checked that the match is on and is played online."""
    why = f"A referee restarted this match: {reason}"
    void = replace(void_outcome(played.match), decided_by=actor.pk, reason=why)
    rulings.rule_result(played.match_id, void, replaces=0)
    _open_again(Excerpt(event, tables=[played.table_id]), played)
    text = "Restarted {match}." + own_tables.remark(actor, played)
    audit.record(
        actor, event, "match-restarted", text, match=played.title, reason=reason, is_public=True
    )


def _open_again(record: Excerpt, played: TableMatch) -> None:
    """In a paused event the driver does it, on resuming."""
    if record.pause:
        return
    table, sides = played.table, tuple(played.sides)
    field = record.facts_of(table.round.stage).by_id
    again = Opening(table.key, played.number + 1, sides, played.is_playoff)
    rounds.open_matches(record, table.round.stage, [again])
    # Afterwards, as it was at the first: someone who is left alone is still called to the table.
    if gone := [entry for entry in sides if not field[entry].may_come]:
        leaving.forfeit(record.event, gone, None)


def reseat(actor: Player, event: Event, entry_id: int) -> None:
    """After a substitution, a return or the undoing of either. The caller holds the lock.

    A match that has begun stays with whoever plays it. The site cannot see a real table, so that
    one has begun once its scores are reported. Twice is as once.
    """
    if not event.is_running:
        return
    record = Excerpt(event, entries=[entry_id])
    team = record.roster.get(entry_id)
    if team is None or record.status_of(team) in GONE:
        return
    for played in record.running_in_lock_order():
        if entry_id not in played.sides or not (stale := _stale_seats(record, played, entry_id)):
            continue
        if event.is_over_the_board:
            for number in stale:
                tables.reseat(played.match, plan_of(record, played), number)
        else:  # Afresh, so that the newcomer has the whole time to come.
            start_over(actor, event, played, "Another player came in.")


def _stale_seats(record: Excerpt, played: TableMatch, entry_id: int) -> list[int]:
    """The entry's seats that are somebody else's, or given up. None once the match has begun.

    At a real table with a report, only whoever sat there gets a seat back.
    """
    with open_journal(played.match_id) as journal:
        state = journal.state
    if state.has_started:
        return []
    is_reported = ScoreReport.objects.filter(table_match=played).exists()
    seats = (state.seat(number) for number in played.seats_by_entry[entry_id])
    return [
        seat.number
        for seat, player in zip(seats, record.roster[entry_id].players, strict=True)
        if (seat.is_gone if seat.player == player.pk else not is_reported)
    ]
