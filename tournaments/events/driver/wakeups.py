"""Wakes the driver for the results that it must hear of, without reading the whole event."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef

from tournaments.core.nudges import nudge
from tournaments.events.changes import make_due
from tournaments.events.ended_calls import close_ended_calls
from tournaments.events.models import Round, TableMatch
from tournaments.events.reads.excerpt import result_for_formats
from tournaments.events.reads.storing import STORE_TASK
from tournaments.formats import facts, plan
from tournaments.formats.verdict import is_decided
from tournaments.matches.models import Result
from tournaments.matches.participation import who_took_part
from tournaments.matches.referee.outcome import Source


def note_results(results: Sequence[Result]) -> None:
    """Settling decides nothing. If it did, two tables ending together could each miss the other.

    The results are committed by now. So of tables that end together, the last to commit sees that
    no other is playing, and wakes the driver.
    """
    at_tables = TableMatch.objects.filter(match__in=[result.match_id for result in results])
    by_match = {played.match_id: played for played in at_tables.select_related("table")}
    playing = TableMatch.objects.filter(table__round=OuterRef("pk"), match__revision=0)
    with_stages = Round.objects.select_related("stage").annotate(goes_on=Exists(playing))
    rounds = with_stages.in_bulk({played.table.round_id for played in by_match.values()})
    to_wake = set()
    for result in results:
        if played := by_match.get(result.match_id):
            played.table.round = round_ = rounds[played.table.round_id]
            if not (round_.goes_on and _simply_ends_its_table(played, result)):
                to_wake.add(round_.stage.event_id)
    for event_id in sorted(to_wake):
        make_due(event_id)
    for event_id in sorted({round_.stage.event_id for round_ in rounds.values()}):
        close_ended_calls(event_id)
        nudge(STORE_TASK, event_id)


def _simply_ends_its_table(played: TableMatch, result: Result) -> bool:
    """When in doubt it does not."""
    table, sides = played.table, tuple(played.sides)
    is_first = result.revision == 1 and played.number == 1
    if not is_first or result.source == Source.VOID or not table.round.stage.format.has_rounds:
        return False
    account = who_took_part(result, result.match.sides, were_called=played.were_called)
    only = facts.Match(sides, result=result_for_formats(account))
    return is_decided(
        plan.read_settings(table.round.stage.settings),
        facts.Table(table.key, table.round.number, sides, advance=table.advance, matches=(only,)),
    )
