"""Takes a safeguard away from a running site, to prove that the test would notice."""

from collections.abc import Callable

from benchmarks.faults.stored import Stored


def remove_outage_pause(stored: Stored) -> None:
    """Forges the heartbeat of a web process that never misses one, so no outage is ever seen.

    Every seat seems connected to it, or the pause for lost connections would do the same job.
    """
    stored.fetch("INSERT INTO matches_heartbeat (node, beat_at) VALUES ('forged', '3000-01-01')")
    stored.fetch(
        "INSERT INTO matches_presence (match_id, seat, node)"
        " SELECT match_id, number, 'forged' FROM matches_seat"
    )
    stored.fetch(
        "INSERT INTO matches_connection (player_id, node) SELECT id, 'forged' FROM players_player"
    )


def remove_durable_commits(stored: Stored) -> None:
    """PostgreSQL says that it has committed a move, and writes it down up to 10 s later."""
    stored.fetch("ALTER SYSTEM SET synchronous_commit = off")
    stored.fetch("ALTER SYSTEM SET wal_writer_delay = '10s'")
    stored.fetch("SELECT pg_reload_conf()")


SAFEGUARDS: dict[str, tuple[Callable[[Stored], None], str]] = {
    "outage-pause": (remove_outage_pause, "The web processes stop"),
    "durable-commits": (remove_durable_commits, "Everything stops"),
}
"""Each with its removal, and the fault that it guards against."""
