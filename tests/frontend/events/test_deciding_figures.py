"""An event's pages and files show what decided each place at a table."""

import csv
import io

import pytest

from tests.frontend.api.program import Program
from tests.tournaments.events.cup import Cup
from tournaments.events.reads import control_room
from tournaments.matches.models import Result

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


@pytest.mark.parametrize(
    "stage", [{"format": "swiss", "rounds": 1}, {"format": "single-elimination"}]
)
def test_progress_and_leaving_are_shown_wherever_the_places_are(client, stage):
    cup = Cup(stage | {"table_size": 4}, people=4, game="bee-careful").start()
    (played,) = cup.running
    cup.decide(played)
    Result.objects.update(
        source="play",
        places=[2, 1, 4, 3],
        scores=[2, 2, 3, 1],
        leavers=[3, 4],
        tallies=[[2, 80], [2, 91], [3, 120], [1, 40]],
    )
    room = [one.word for one in control_room._ended(cup.record, played.table).sitters]
    assert room == [
        "2nd, progress 80",
        "1st, progress 91",
        "4th, 1st to leave",
        "3rd, 2nd to leave",
    ]
    cup.advance()

    client.force_login(cup.organizer.user)
    view = "tables" if "rounds" in stage else "bracket"
    for path in (f"?view={view}", "manage/results/"):
        page = client.get(cup.url + path).text
        for note in ("progress 80", "progress 91", "1st to leave", "2nd to leave"):
            assert note in page, path

    expected = [
        (80, "progress", None),
        (91, "progress", None),
        (120, "leaving", 1),
        (40, "leaving", 2),
    ]
    (table,) = Program().listed(f"events/{cup.id}/stages/1/tables/")
    sides = table["matches"][0]["sides"]
    assert [(one["progress"], one["decided_by"], one["left_as"]) for one in sides] == expected
    text = client.get(f"{cup.url}export/results.csv").content.decode("utf-8-sig")
    rows = [
        (int(row["Progress"]), row["Place decided by"], int(row["Left as"] or 0) or None)
        for row in csv.DictReader(io.StringIO(text))
    ]
    assert rows == expected
