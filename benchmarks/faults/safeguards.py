"""Takes a safeguard away from a running site, to prove that the test would notice."""

from collections.abc import Callable

from benchmarks.faults.stored import Stored


def remove_outage_pause(stored: Stored) -> None:
    """Forges the heartbeat of a web process that never misses one, so no outage is ever seen."""
    stored.fetch("INSERT INTO matches_heartbeat (node, beat_at) VALUES ('forged', '3000-01-01')")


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
