"""Rebuilds every finished event's ranks from its results, and compares them with the stored.

An event that keeps an earlier release's ranks is checked against those.
"""

from collections.abc import Iterator

from tournaments.events.driver.final_ranks import credits_by_results, stored_credits
from tournaments.events.driver.podiums import is_awarded
from tournaments.events.models import Event
from tournaments.events.reads.record import Record


def differences() -> Iterator[str]:
    finished = Event.objects.filter(status=Event.Status.FINISHED, due_at=None)
    for event in finished.order_by("pk").iterator():
        record = Record(event)
        if any(result.due_at for result in record.results.values()):
            continue  # A revised result is on its way to the driver.
        ranks = record.final_ranks()
        wrong = [team for team in record.roster.values() if team.entry.rank != ranks.get(team.id)]
        for team in wrong:
            yield (
                f"Event {event.pk}: {team.name} is stored with rank {team.entry.rank},"
                f" but the results give {ranks.get(team.id)}."
            )
        if wrong:
            continue
        if not event.keeps_ranks and stored_credits(event) != credits_by_results(record):
            yield f"Event {event.pk}: its ranks are not credited to those who played for them."
        elif not is_awarded(event):
            yield f"Event {event.pk}: its trophies are not those of its final ranks."
