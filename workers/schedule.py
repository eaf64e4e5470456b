"""What beat sends. Sweeps guarantee due work; every other task is only a quicker way to it."""

from typing import Any

QUEUES = ("bots", "events", "ratings")
"""A task's name begins with that of its queue."""

TASK_MODULES = [
    "workers.challenges",
    "workers.events",
    "workers.fair_play",
    "workers.health",
    "workers.matches",
    "workers.notices",
    "workers.players",
    "workers.queue",
    "workers.ratings",
    "workers.seasons",
]


def _every(seconds: float, task: str) -> dict[str, dict[str, Any]]:
    # A tick that has waited out a backlog is dropped, since a newer one is right behind it.
    return {task: {"task": task, "schedule": seconds, "options": {"expires": max(5, seconds)}}}


SCHEDULE = {
    **_every(1, "bots.show_life"),
    **_every(1, "bots.sweep_matches"),
    **_every(1, "events.sweep_results"),
    **_every(1, "events.sweep_events"),
    **_every(1, "ratings.sweep_arrivals"),
    **_every(5, "ratings.send_due_mail"),
    **_every(5, "events.sweep_departures"),
    **_every(5, "events.sweep_challenges"),
    **_every(5, "events.run_queue"),
    **_every(10, "events.sweep_expulsions"),
    **_every(10, "ratings.sweep_seasons"),
    **_every(3600, "events.forget_old_connections"),
}
