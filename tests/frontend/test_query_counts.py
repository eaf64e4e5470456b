"""Every route that can be read, from the table of routes, at 20 entrants and at 2,000."""

from random import Random

import pytest
from django.core.cache import cache
from django.db import connection

from benchmarks.big_event import add_entrants, create_accounts, end_matches, running_matches
from tests.frontend.api.population import populate
from tests.permissions.routes import request_of
from tests.permissions.table import ROUTES
from tests.permissions.visit import visit
from tests.permissions.world import World
from tests.support.rows import rows_read
from tournaments.events.driver.advance import advance_event
from tournaments.events.driver.rounds import publish_draw
from tournaments.events.models import Entry, Event, Seeding, Stage
from tournaments.events.reads.storing import store_view
from tournaments.formats.contract import Draw
from tournaments.formats.facts import Table
from tournaments.organizations.models import Membership

WITHOUT_LISTS = {"healthz", "api:schema"}
"""One waits for a worker, and the other takes seconds to describe the code."""
OF_THE_WHOLE = {
    "api:event-export",
    "api:event-rehearsal",
    "decision-undo",
    "event-length",
    "event-projector",
    "event-share",
    "event-sheet",
    "event-start",
}
"""These are about a whole event, and not one person, one table or one page of a list."""
QUERIES = {"event": [{"view": view} for view in ("tables", "standings", "crosstable")]}


def grow(world, size):
    """The running event's newcomers get tables in its round, half of which have ended."""
    running, scheduled = (world.values(sort)["event_id"] for sort in ("running", "scheduled"))
    entries = Entry.objects.filter(event=running)
    before, under_way = entries.count(), running_matches(running)
    crowd = create_accounts(size - before, f"of{size}-")
    Membership.objects.bulk_create(
        Membership(organization=world.home.organization, player=one, role="member") for one in crowd
    )
    for event_id in (running, scheduled):
        add_entrants(event_id, crowd)
    stage = Stage.objects.get(event=running)
    late = list(entries.filter(seedings=None).values_list("pk", flat=True))
    Seeding.objects.bulk_create(
        Seeding(stage=stage, entry_id=entry, seed=seed)
        for seed, entry in enumerate(late, before + 1)
    )
    pairs = zip(late[::2], late[1::2], strict=True)
    tables = tuple(Table(f"late-{pair[0]}", 1, pair, f"Table {pair[0]}") for pair in pairs)
    publish_draw(stage, Draw(1, "Round 1", tables, follows_break=False))
    analyze()
    advance_event(running)
    analyze()
    opened = running_matches(running)[len(under_way) :]
    assert len(opened) == len(tables)
    end_matches(opened[::2], Random(size))
    populate(world)
    assert Event.objects.get(pk=running).entries.count() == size


def analyze():
    """Autovacuum cannot see into a test's transaction, and a blind plan can take minutes."""
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def readings(world):
    """Each route's status and what it read, with nothing in the cache."""
    cache.clear()
    for event in Event.objects.all():
        store_view(event.pk)
    found = {}
    for key, row in ROUTES.items():
        if not row.get or key in WITHOUT_LISTS:
            continue
        role = next((one for one in ("entrant", "owner") if one in row.get), min(row.get))
        method, path, usual = request_of(key, "get", world.values(row.event))
        for query in [usual, *QUERIES.get(key, ())]:
            with rows_read() as reading:
                made = visit(world.sessions[role], method, path, query)
            assert not made.is_denied, f"{key}: {made}"
            found[key, str(query)] = (made.response.status_code, reading)
    return found


@pytest.mark.django_db
@pytest.mark.slow
def test_no_page_or_list_takes_more_queries_or_reads_more_rows_in_a_larger_event(time):
    world, found = World(), []
    for size in (20, 250, 2000):
        grow(world, size)
        found.append(readings(world))
    few, some, many = found
    assert {key: few[key][0] for key in few} == {key: many[key][0] for key in many}
    # In a small event this page reads everything, which takes fewer queries than an excerpt does.
    few["event-entrant", "{}"] = some["event-entrant", "{}"]
    more_queries = {
        key: (few[key], many[key])
        for key in few
        if len(many[key][1].statements) > len(few[key][1].statements)
    }
    assert more_queries == {}
    more_rows = {key: many[key][1] for key in some if many[key][1].rows > 1.5 * some[key][1].rows}
    assert {route for route, _ in more_rows} == OF_THE_WHOLE, "\n".join(map(str, more_rows.items()))
