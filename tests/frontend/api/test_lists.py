import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.frontend.api.population import populate
from tests.frontend.api.program import Program
from tests.permissions.world import World

LISTS = [
    "matches/?status=waiting",
    "matches/?status=finished",
    "players/",
    "players/{suspect_id}/matches/",
    "players/{suspect_id}/rating-changes/",
    "players/{suspect_id}/rivalries/",
    "players/{suspect_id}/trophies/",
    "leaderboards/beesmart/",
    "leaderboards/overall/",
    "moderation/reports/",
    "moderation/bans/",
    "moderation/decisions/",
    "moderation/players/{suspect_id}/matches/",
    "queues/",
    "seasons/1/standings/beesmart/",
    "ladders/",
    "ladders/{ladder_id}/rungs/",
    "ladders/{ladder_id}/moves/",
    "ladders/{ladder_id}/challenges/",
    "organizations/{slug}/circuits/",
]


@pytest.mark.django_db
def test_a_longer_list_takes_no_more_queries(time):
    world = World()
    program = Program.of(world.players["operator"])
    program.get("games/")  # A token's first use is noted.

    def measure(path):
        with CaptureQueriesContext(connection) as queries:
            rows = program.listed(path.format_map(world.values("running")))
        return len(queries), sum(len(row.get("waiting", [row])) for row in rows)

    populate(world)
    short = {path: measure(path) for path in LISTS}
    populate(world)
    for path, (queries, rows) in short.items():
        more_queries, more_rows = measure(path)
        assert (more_queries, more_rows > rows) == (queries, True), path
