"""Works a circuit's table out from its events' final ranks, so corrections show at once."""

from collections import defaultdict
from collections.abc import Mapping

from tournaments.events.models import EntryPlayer, Event, TableMatch
from tournaments.formats.facts import Status
from tournaments.ladders.circuits.formula import Finisher, Row, add_up
from tournaments.ladders.circuits.listings import admits, events_of
from tournaments.ladders.models import Circuit
from tournaments.matches.models import Result
from tournaments.matches.referee.outcome import Source


def table_of(circuit: Circuit) -> list[Row]:
    """Three queries for a circuit of any size."""
    finished = events_of(circuit).filter(status=Event.Status.FINISHED)
    events = {event.pk: event for event in finished if admits(circuit, event)}
    came = _entries_that_came(events)
    members = EntryPlayer.objects.filter(event__in=events, player__bot_level="")
    counting = members.filter(entry__is_struck_off=False).exclude(entry__status=Status.DISQUALIFIED)
    people = defaultdict(list)
    for event_id, entry, rank, player in counting.values_list(
        "event", "entry", "entry__rank", "player"
    ):
        if rank is not None and entry in came:
            people[event_id, entry, rank].append(player)
    finishers: dict[str, list[Finisher]] = {event_id: [] for event_id in events}
    for (event_id, _, rank), players in people.items():
        finishers[event_id].append(Finisher(rank, players))
    return add_up(finishers, circuit.best_results)


def _entries_that_came(events: Mapping[str, Event]) -> set[int]:
    """To at least one table that counts."""
    standing = TableMatch.objects.filter(
        table__round__stage__event__in=events, table__replaced_by=None
    )
    results = Result.objects.current().filter(match__at_table__in=standing)
    came = set()
    for event_id, entries, seats, forfeits in results.exclude(source=Source.VOID).values_list(
        "match__at_table__table__round__stage__event",
        "match__at_table__sides",
        "match__seat_count",
        "forfeits",
    ):
        event = events[event_id]
        sides = zip(entries, event.rules.sides(seats, event.options), strict=True)
        came |= {entry for entry, side in sides if not set(side) <= set(forfeits)}
    return came
