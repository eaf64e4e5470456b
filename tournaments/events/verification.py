"""Rebuilds every finished event's ranks from its results, and compares them with the stored."""

from collections.abc import Iterator

from tournaments.events.models import Event
from tournaments.events.record import Record
from tournaments.events.running.podiums import is_awarded


def differences() -> Iterator[str]:
    finished = Event.objects.filter(status=Event.Status.FINISHED, due_at=None)
    for event in finished.order_by("pk").iterator():
        record = Record(event)
        if any(result.due_at for result in record.results.values()):
            continue  # A revised result is on its way to the driver.
        ranks = record.final_ranks()
        for team in record.roster.values():
            if team.entry.rank != ranks.get(team.id):
                yield (
                    f"Event {event.pk}: {team.name} is stored with rank {team.entry.rank},"
                    f" but the results give {ranks.get(team.id)}."
                )
        is_ranked = all(team.entry.rank == ranks.get(team.id) for team in record.roster.values())
        if is_ranked and not is_awarded(event):
            yield f"Event {event.pk}: its trophies are not those of its final ranks."
