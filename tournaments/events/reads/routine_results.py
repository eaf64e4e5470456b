"""Tells the results that the driver need not hear of, without reading the whole event."""

from tournaments.events.models import TableMatch
from tournaments.events.reads.side_results import result_for_formats
from tournaments.formats import facts, plan
from tournaments.formats.verdict import is_decided
from tournaments.matches.models import Result
from tournaments.matches.participation import who_took_part
from tournaments.matches.referee.outcome import Source


def is_routine(played: TableMatch, result: Result) -> bool:
    """Whether it simply ends its table, in a round that goes on. When in doubt it does not.

    The result is committed by now. So of tables that end together, the last to commit sees that
    no other is playing, and wakes the driver.
    """
    round_ = played.table.round
    is_plain = result.revision == 1 and result.source != Source.VOID
    if not (is_plain and played.number == 1 and round_.stage.format.has_rounds):
        return False
    settings = plan.read_settings(round_.stage.settings)
    playing = TableMatch.objects.filter(table__round=round_, match__revision=0)
    return is_decided(settings, _as_facts(played, result)) and playing.exists()


def _as_facts(played: TableMatch, result: Result) -> facts.Table:
    match, table, sides = result.match, played.table, tuple(played.sides)
    seats = match.rules.sides(match.seat_count, match.options)
    ended = result_for_formats(who_took_part(result, seats, were_called=played.were_called))
    only = facts.Match(sides, result=ended)
    return facts.Table(table.key, table.round.number, sides, advance=table.advance, matches=(only,))
