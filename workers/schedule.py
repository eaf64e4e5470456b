"""What beat sends. Sweeps guarantee due work; every other task is only a quicker way to it."""

from math import ceil
from typing import Any

QUEUES = ("bots", "events", "ratings")
"""A task's name begins with that of its queue."""

GAPS_MS = {
    "events.settle_results": 1_000,
    "events.store_view": 500,
    "events.refresh_pages": 1_000,
    "ratings.recount": 3_000,
}
"""Tasks that take all that is due. A lone nudge runs one at once, and any number that follow with
the same arguments run it once more, after this gap."""

FRESH_FOR = "fresh_for_s"
"""The header that says when a tick is no longer worth running. See `config.ticks`."""

TASK_MODULES = [
    "workers.erasure",
    "workers.events",
    "workers.fair_play",
    "workers.health",
    "workers.matches",
    "workers.notices",
    "workers.players",
    "workers.ranked",
    "workers.ratings",
]


def _every(seconds: float, task: str) -> dict[str, dict[str, Any]]:
    options = {"headers": {FRESH_FOR: max(5, ceil(seconds))}}
    return {task: {"task": task, "schedule": seconds, "options": options}}


SCHEDULE = {
    **_every(1, "bots.show_life"),
    **_every(1, "bots.sweep_matches"),
    **_every(1, "events.sweep_events"),
    **_every(2, "events.watch_connections"),
    **_every(2, "events.call_free_players"),
    **_every(1, "ratings.sweep_arrivals"),
    **_every(5, "ratings.send_due_mail"),
    **_every(5, "events.sweep_departures"),
    **_every(5, "events.sweep_challenges"),
    **_every(5, "events.run_queue"),
    **_every(10, "events.sweep_expulsions"),
    **_every(10, "events.sweep_renamings"),
    **_every(10, "ratings.sweep_seasons"),
    **_every(60, "ratings.sweep_expired"),
    **_every(600, "ratings.sweep_unused_guests"),
    **_every(600, "events.close_the_abandoned"),
    **_every(3600, "events.forget_old_connections"),
}
