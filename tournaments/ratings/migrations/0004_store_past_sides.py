"""Stores each past match's sides as the ledger rated them, whatever today's rule would say."""

import json
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from games.registry import get_game

STORE = """
WITH terms AS (
    SELECT * FROM jsonb_to_recordset(%s::jsonb) AS terms(
        game text, rules_version int, seat_count int, options jsonb, first_seats int[]
    )
), side AS (
    SELECT line.match_id, terms.first_seats[seat.number] AS first_seat,
           jsonb_agg(line.player_id ORDER BY seat.number) AS players
    FROM ratings_ledgerrow AS line
    JOIN matches_seat AS seat USING (match_id, player_id)
    JOIN matches_match AS match ON match.id = line.match_id
    JOIN terms USING (game, rules_version, seat_count, options)
    GROUP BY 1, 2
), rated AS (
    SELECT side.match_id,
           jsonb_agg(side.players ORDER BY first_seat) AS sides,
           jsonb_agg(result.places[first_seat] ORDER BY first_seat) AS places
    FROM side
    JOIN ratings_posting AS posting USING (match_id)
    JOIN matches_result AS result ON result.id = posting.result_id
    GROUP BY 1
)
UPDATE ratings_posting SET sides = rated.sides, places = rated.places
FROM rated WHERE rated.match_id = ratings_posting.match_id
"""


def store_past_sides(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    posted = apps.get_model("matches", "Match").objects.filter(posting__isnull=False)
    distinct = posted.values("game", "rules_version", "seat_count", "options").distinct()
    terms: list[dict[str, Any]] = [dict(one) for one in distinct]
    for one in terms:
        sides = get_game(one["game"], one["rules_version"]).sides(one["seat_count"], one["options"])
        first_seats = {seat: side[0] for side in sides for seat in side}
        one["first_seats"] = [first_seats[seat] for seat in sorted(first_seats)]
    schema_editor.execute(STORE, [json.dumps(terms)])
    # A restore runs later changes to these tables in the same transaction.
    schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    schema_editor.execute("SET CONSTRAINTS ALL DEFERRED")


class Migration(migrations.Migration):
    dependencies = [("ratings", "0003_rated_sides")]
    operations = [migrations.RunPython(store_past_sides, migrations.RunPython.noop)]
