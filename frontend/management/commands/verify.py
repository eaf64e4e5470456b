from collections.abc import Callable, Iterable
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection, transaction

from tournaments.events import verification as events
from tournaments.events.reads import storing
from tournaments.matches import verification as matches
from tournaments.matches.models import Match
from tournaments.ranked.circuits import podiums as circuits
from tournaments.ranked.ladders import verification as challenges
from tournaments.ranked.seasons import verification as seasons
from tournaments.ratings import overall
from tournaments.ratings import verification as ratings

CHECKS: list[Callable[[], Iterable[str]]] = [
    matches.differences,
    ratings.differences,
    overall.differences,
    events.differences,
    storing.differences,
    challenges.differences,
    seasons.differences,
    circuits.differences,
]


class Command(BaseCommand):
    help = "Replays every log, rebuilds what is derived, and reports what differs from the stored."

    def handle(self, *args: Any, **options: Any) -> None:
        found = 0
        with transaction.atomic(), connection.cursor() as cursor:
            # One snapshot, so that play going on meanwhile is no difference.
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            for check in CHECKS:
                for difference in check():
                    found += 1
                    self.stdout.write(difference)
            matches_checked = Match.objects.count()
        if found:
            raise CommandError(f"Differences found: {found}.", returncode=1)
        self.stdout.write(f"No differences. Matches replayed: {matches_checked}.")
