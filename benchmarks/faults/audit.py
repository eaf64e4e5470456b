"""Holds every match of the event, and every client, to the invariants."""

from collections.abc import Iterable, Iterator

from benchmarks.faults import invariants
from benchmarks.faults.compose import NECTARCUP
from benchmarks.faults.scene import Scene
from benchmarks.faults.stored import Log, StoredMatch
from benchmarks.suite import Spoiled

MOST_SHOWN = 10


def require_none(breaches: Iterable[str]) -> None:
    if found := list(breaches):
        more = [f"and {len(found) - MOST_SHOWN} more"] * (len(found) > MOST_SHOWN)
        raise Spoiled("\n".join([*found[:MOST_SHOWN], *more]))


def audit_play(scene: Scene) -> dict[str, Log]:
    """Gives the logs. What the clients know is taken first, since the logs only grow."""
    clients = scene.crowd.clients
    known = {key: (list(client.acks), client.state) for key, client in clients.items()}
    logs = {match.id: scene.stored.log_of(match.id) for match in scene.stored.matches()}

    def of_client(key: tuple[str, int]) -> Iterator[str]:
        (acks, state), log = known[key], logs.get(key[0], [])
        yield from invariants.moves_are_logged_once(log, acks)
        yield from (f"{move} was acknowledged, and then refused" for move in clients[key].disowned)
        if state:
            yield from invariants.state_is_the_stored_one(log, state)

    def of_match(log: Log) -> Iterator[str]:
        yield from invariants.sand_stood_still(log, scene.downs)
        yield from invariants.cuts_stopped_the_sand(log, scene.cuts)
        yield from invariants.nobody_lost_on_time(
            log, scene.downs, is_strict=scene.form.is_thorough
        )

    found = [(key[0], breach) for key in known for breach in of_client(key)]
    found += [(one, breach) for one, log in with_people(logs).items() for breach in of_match(log)]
    require_none(f"In match {match_id}, {breach}." for match_id, breach in found)
    return logs


def with_people(logs: dict[str, Log]) -> dict[str, Log]:
    """Bots alone play on through an outage, and it costs nobody anything."""
    return {match_id: log for match_id, log in logs.items() if log[0][1].people}


def audit_ratings(matches: Iterable[StoredMatch]) -> None:
    require_none(
        f"Match {match.id} is not rated once: {breach}."
        for match in matches
        for breach in invariants.is_rated_once(match, seats=2)
    )


def verify(scene: Scene) -> None:
    scene.cluster.output_of([*NECTARCUP, "verify"])
