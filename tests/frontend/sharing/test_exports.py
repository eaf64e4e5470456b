import csv
import io
from datetime import datetime

import pytest
from openpyxl import load_workbook

from frontend.downloads import EXPORTS
from tests.tournaments.events.cup import IN_TEAMS, KNOCKOUT, SWISS, Cup
from tests.tournaments.events.refereeing import correct, matches_of
from tournaments.events.actions.entrants.attendance import withdraw_entries
from tournaments.events.models import EntryPlayer
from tournaments.events.reads.export.spreadsheets import as_csv, as_xlsx
from tournaments.formats.registry import FORMATS
from tournaments.matches.referee.outcome import Source
from tournaments.players.models import Player, User

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "\x07=1"]


def called(cup, *names):
    for player, name in zip(cup.people, names, strict=True):
        EntryPlayer.objects.filter(player=player).update(name=name)
    return cup


def read_csv(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def sheet(client, cup, name):
    return read_csv(client.get(f"{cup.url}export/{name}.csv").content)


def document(client, cup):
    return client.get(f"{cup.url}export/results.json").json()


def test_the_json_has_exactly_the_documented_shape(client, settings):
    cup = Cup({"format": "swiss", "rounds": 1, "tiebreaks": ["wins"]}, people=2)
    (played,) = called(cup, "Ana", "Bo").start().running
    found, (ana, bo), event = document(client, cup.play_out()), cup.entries, cup.event
    match = found["stages"][0]["tables"][0]["matches"][0]
    for holder, key in ((found["event"], "starts_at"), (found["event"], "ended_at")):
        assert datetime.fromisoformat(holder.pop(key)) == event.ended_at
    assert datetime.fromisoformat(match.pop("ended_at")).tzinfo

    def players(rank):
        player = {"id": cup.people[rank - 1].pk, "name": ("Ana", "Bo")[rank - 1], "is_guest": False}
        return {"players": [player | {"is_bot": False, "bot_level": None, "owner": None}]}

    def entrant(entry, name, rank):
        ranked = {"rank": rank, "tier": "played", "former_players": []}
        return {"id": entry, "name": name, "status": "present"} | players(rank) | ranked

    def standing(entry, rank, points):
        ungrouped = {
            "entrant": entry,
            "rank": rank,
            "seed": rank,
            "group": None,
            "group_rank": None,
            "per_table": None,
            "tier": "played",
            "note": "",
        }
        return ungrouped | {"points": points, "tiebreaks": {"wins": points}}

    seated = [(side, 1 if side == ana else 2) for side in played.sides]
    only_match = {"id": played.match_id, "number": 1, "is_playoff": False, "source": "referee"} | {
        "sides": [
            {"entrant": s, "place": p, "score": 1, "forfeited": False, "part": "played"}
            | {"progress": None, "decided_by": "referee", "left_as": None}
            | players(p)
            for s, p in seated
        ]
    }
    only_table = {"key": "r1-t1", "round": 1, "label": "Table 1", "is_bye": False} | {
        "sides": [
            {"entrant": s, "place": p, "points": 2 - p, "series_points": None, "advanced": None}
            | players(p)
            for s, p in seated
        ],
        "matches": [only_match],
    }
    assert found == {
        "version": 1,
        "event": {
            "id": cup.id,
            "name": "Club night",
            "url": settings.SITE_URL + cup.url,
            "game": "beesmart",
            "options": event.options,
            "status": "finished",
            "is_over_the_board": False,
            "time_zone": event.time_zone,
        },
        "entrants": [entrant(ana, "Ana", 1), entrant(bo, "Bo", 2)],
        "stages": [
            {
                "number": 1,
                "format": "swiss",
                "settings": event.stages.get().settings,
                "standings": [standing(ana, 1, 1), standing(bo, 2, 0)],
                "tables": [only_table],
            }
        ],
    }


@pytest.mark.parametrize("key", FORMATS)
def test_every_format_exports_before_and_during_play(client, key):
    cup = Cup({"format": key}, bots=4)
    assert [row["Rank"] for row in sheet(client, cup, "standings")] == [""] * 4
    cup.decide(cup.start().running[0])
    assert sheet(client, cup, "standings")[0]["Rank"] == "1"
    results = [row["Result"] for row in sheet(client, cup, "results")]
    assert sorted(results) == ["playing", "playing", "referee", "referee"]


def test_the_points_of_the_results_add_up_to_the_standings_with_byes_series_and_forfeits(client):
    cup = called(Cup(SWISS | {"series": 2}, people=3), "Ana", "Bo", "Cy").start()
    cup.play_round().play_round().play_out(absent=cup.entries[2:], source=Source.WALKOVER)
    results = sheet(client, cup, "results")
    assert {"bye", "referee", "forfeit", "walkover"} == {row["Result"] for row in results}
    for row in sheet(client, cup, "standings"):
        earned = (float(one["Points"] or 0) for one in results if one["Name"] == row["Name"])
        assert sum(earned) == float(row["Points"])


def test_teams_in_groups_and_a_cut_have_one_row_each_with_the_columns_of_both_stages(client):
    groups = {"format": "round-robin", "groups": 2, "qualify": 2}
    cup = Cup(groups, KNOCKOUT, bots=4, **IN_TEAMS).start().play_out()
    rows = sheet(client, cup, "standings")
    assert [row["Rank"] for row in rows] == [str(rank) for rank in sorted(cup.ranks)]
    assert [row["Stage 2: Rank"] for row in rows] == ["1", "2", "", ""]
    assert [row["Stage 1: Rank in group"] for row in rows] == ["1", "1", "2", "2"]
    assert [len(one["players"]) for one in document(client, cup)["entrants"]] == [2] * 4


def test_both_sheets_label_house_bots_and_bot_accounts(client):
    cup = called(Cup(people=2, bots=1), "Ana", "Buzz").start()
    Player.objects.filter(pk=cup.people[1].pk).update(user=None, owner=cup.organizer)
    cup.play_out()
    for name in ("standings", "results"):
        labels = {row["Name"]: row["Bot"] for row in sheet(client, cup, name)}
        assert (labels.pop("Ana"), labels.pop("Buzz"), *labels.values()) == ("", "bot", "easy bot")


def test_files_keep_accents_and_formulas_as_text_and_hold_nothing_private(client):
    cup = called(Cup(people=2, name='Café "night"'), "Zoë, Łucja", "=1+1").start().play_out()
    User.objects.update(email="someone@example.org")
    files = {name: client.get(f"{cup.url}export/{name}") for name in EXPORTS}
    assert files["standings.csv"].content.startswith(b"\xef\xbb\xbfRank,Name,Bot,Points,")
    assert "caf%C3%A9-night-standings.csv" in files["standings.csv"]["Content-Disposition"]
    names = [row["Name"] for row in read_csv(files["standings.csv"].content)]
    assert names == ["Zoë, Łucja", "'=1+1"]
    book = load_workbook(io.BytesIO(files.pop("results.xlsx").content))
    assert book.sheetnames == ["Standings", "Results"]
    assert [cell.value for cell in book["Standings"][3][:4]] == [2, "=1+1", None, 0]
    everything = str([[list(one.values) for one in book], [one.content for one in files.values()]])
    private = [cup.event.join_code, *cup.event.entries.values_list("invitation", flat=True)]
    assert not [one for one in (*private, "example.org") if f"{one}" in everything]
    assert client.get(f"{cup.url}export/other.csv").status_code == 404


def test_no_text_becomes_a_formula_and_negative_numbers_stay_numbers():
    rows = [("Name", "Points"), *((text, -0.5) for text in FORMULAS)]
    assert {(row["Name"][0], row["Points"]) for row in read_csv(as_csv(rows))} == {("'", "-0.5")}
    cells = load_workbook(io.BytesIO(as_xlsx({"Sheet": rows})))["Sheet"].iter_rows(min_row=2)
    kinds = {(name.data_type, name.quotePrefix, points.value) for name, points in cells}
    assert kinds == {("s", True, -0.5)}


def test_text_that_looks_like_a_link_or_markup_stays_text_in_a_workbook():
    texts = ["https://example.org/", "{=1+1}", "<r><t>Ana</t></r>", "007"]
    cells = load_workbook(io.BytesIO(as_xlsx({"Sheet": [texts]})))["Sheet"][1]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in cells] == [
        (text, "s", None) for text in texts
    ]


def test_characters_that_xml_forbids_are_left_out_of_a_workbook():
    book = load_workbook(io.BytesIO(as_xlsx({"Sheet": [("A\x00\x0b\x1f\uffffna",)]})))
    assert book["Sheet"]["A1"].value == "Ana"


def test_a_series_that_lacks_a_match_has_its_places_once_a_later_round_rests_on_it(client):
    cup = Cup(SWISS | {"table_size": 2, "series": 2}, people=2).start().play_round().play_round()
    correct(cup, matches_of(cup)[1], None)
    table = document(client, cup)["stages"][0]["tables"][0]
    assert {side["entrant"]: side["place"] for side in table["sides"]} == {
        cup.entries[0]: 1,
        cup.entries[1]: 2,
    }


@pytest.mark.slow
def test_the_results_say_who_went_on_where_the_places_do_not(client):
    cup = called(Cup(KNOCKOUT, people=3), "Ana", "Bo", "Cy").start()
    cup.decide(cup.running[0])
    withdraw_entries(cup.organizer, cup.id, cup.entries[1:2])
    rows = [row for row in sheet(client, cup.advance(), "results") if row["Round"] == "1"]
    assert {row["Name"]: (row["Place"], row["Went on"]) for row in rows} == {
        "Ana": ("", "yes"),
        "Bo": ("1", "no"),
        "Cy": ("2", "yes"),
    }
