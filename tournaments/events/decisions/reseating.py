"""Gives an entry's matches that have not begun to those who have the entry now."""

from tournaments.events.decisions.restarts import start_over
from tournaments.events.driver.rounds import plan_of
from tournaments.events.models import Event, ScoreReport, TableMatch
from tournaments.events.reads.excerpt import Excerpt
from tournaments.formats.facts import GONE
from tournaments.matches import tables
from tournaments.matches.store import open_journal
from tournaments.players.models import Player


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
    seats = (state.seat(number) for number in played.match.sides[played.sides.index(entry_id)])
    return [
        seat.number
        for seat, player in zip(seats, record.roster[entry_id].players, strict=True)
        if (seat.is_gone if seat.player == player.pk else not is_reported)
    ]
