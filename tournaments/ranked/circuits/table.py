"""Works a circuit's table out from its events' final ranks, so corrections show at once."""

from collections import defaultdict

from tournaments.events.driver.podiums import credits_in
from tournaments.events.models import Event
from tournaments.ranked.circuits.formula import Finisher, Row, add_up
from tournaments.ranked.circuits.listings import admits, events_of
from tournaments.ranked.models import Circuit


def table_of(circuit: Circuit) -> list[Row]:
    """Two queries for a circuit of any size."""
    finished = events_of(circuit).filter(status=Event.Status.FINISHED)
    events = [event for event in finished if admits(circuit, event)]
    counting = credits_in(events).filter(player__bot_level="", share__gt=0).order_by("pk")
    shares: dict[tuple[str, int, int], dict[int, float]] = defaultdict(dict)
    for event_id, entry, rank, player, share in counting.values_list(
        "entry__event", "entry", "entry__rank", "player", "share"
    ):
        if rank:
            shares[event_id, entry, rank][player] = share
    finishers: dict[str, list[Finisher]] = {event.pk: [] for event in events}
    for (event_id, _, rank), people in shares.items():
        finishers[event_id].append(Finisher(rank, list(people), people))
    return add_up(finishers, circuit.best_results)
