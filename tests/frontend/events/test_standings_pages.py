"""What the pages, the API and the exports say about a rank."""

from decimal import Decimal

import pytest

from tests.frontend.events.test_following import named, rows, words
from tests.frontend.sharing.test_exports import document, sheet
from tests.support.clients import browser_of
from tests.tournaments.events.cup import KNOCKOUT, SWISS, Cup
from tests.tournaments.events.deciding import disqualify, give_penalty
from tournaments.events.actions.entrants.attendance import withdraw_entries
from tournaments.events.changes import note_change
from tournaments.events.models import Entry, Event
from tournaments.matches.referee.outcome import Source

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

ROUND_ROBIN = {"format": "round-robin"}


def text(client, cup, path=""):
    return words(client.get(cup.url + path).text)


def why(client, cup, stage, index):
    return text(client, cup, f"stages/{stage}/entrants/{cup.entries[index]}/")


def api(client, cup, path):
    return client.get(f"/api/v1/events/{cup.id}/{path}").json()


def test_nobody_has_a_rank_before_the_first_result(client):
    cup = named(Cup(people=5)).start()
    url = f"{cup.url}?view=standings"
    assert {row[0] for row in rows(client, url)} == {"\N{EN DASH}"}
    assert "A has no rank yet" in why(client, cup, 1, 0)
    assert "<i>1</i>" not in client.get(f"{cup.url}projector/").text
    cup.decide(cup.running[0])
    found = document(client, cup)
    in_stage = {row["entrant"]: row["rank"] for row in found["stages"][0]["standings"]}
    assert {one["id"]: one["rank"] for one in found["entrants"]} == in_stage
    assert [int(row[0]) for row in rows(client, url)] == list(in_stage.values())


def test_a_stages_rank_is_not_given_as_the_events(client):
    cup = named(Cup(ROUND_ROBIN | {"qualify": 2}, KNOCKOUT, people=3)).start()
    cup.play_round().play_round().play_round().play_out(merit=lambda entry: entry)
    first = client.get(f"{cup.url}?stage=1&view=standings").text
    assert "<h2>Standings of stage 1</h2>" in first
    assert 'href="?view=final#view"' in first
    final = rows(client, f"{cup.url}?view=final")
    assert [(row[0], row[1][0]) for row in final] == [("1", "B"), ("2", "A"), ("3", "C")]
    assert final[2][1] == "C 3rd in stage 1 (Round robin) 0 points"
    assert "A is 1st in stage 1 (Round robin)In the whole event: 2nd" in why(client, cup, 1, 0)
    figures = api(client, cup, f"stages/1/standings/{cup.entries[0]}/explanation/")["figures"]
    assert [(one["label"], one["value"]) for one in figures[:2]] == [
        ("Rank", "1"),
        ("Final rank", "2"),
    ]
    assert "3C3rd in stage 1" in text(client, cup, "projector/")


def test_a_single_table_of_standings_is_the_final_one(client):
    cup = named(Cup(people=2)).start().play_out()
    page = client.get(f"{cup.url}?view=standings").text
    assert ("<h2>Final standings</h2>" in page, "view=final" in page) == (True, False)


def test_someone_who_left_early_is_told_apart_everywhere(client):
    cup = named(Cup(ROUND_ROBIN, people=4)).start()
    leaver = cup.entries[0]
    for played in cup.running:
        cup.decide(played)
    withdraw_entries(cup.organizer, cup.id, [leaver])
    cup.play_out()
    url = f"{cup.url}?view=standings"
    assert rows(client, url)[-1][:3] == ["4", "A Withdrawn · Left early", "0"]
    reason = "Their results count for nobody"
    assert reason in words(client.get(url).text)
    assert reason in why(client, cup, 1, 0)
    assert "Beat D, which does not count" in client.get(f"{cup.url}?view=crosstable").text
    standings = api(client, cup, "stages/1/standings/")["results"]
    assert [(row["points"], row["tier"]) for row in standings[2:]] == [
        (0, "played"),
        (0, "struck-out"),
    ]
    assert [row["Tier"] for row in sheet(client, cup, "standings")[2:]] == ["played", "struck-out"]


def test_whoever_withdraws_is_told_first_whether_their_results_stand():
    for stage, stands in ((ROUND_ROBIN, False), (ROUND_ROBIN | {"strike_leavers": False}, True)):
        cup = Cup(stage, people=2).start()
        asked = text(browser_of(cup.people[0]), cup, "withdraw/")
        assert ("so far stand" in asked, "no longer count" in asked) == (stands, not stands)


def test_a_round_robin_stored_without_the_newer_setting_runs_to_its_end(client):
    cup = Cup(ROUND_ROBIN, people=3).start()
    stage = cup.event.stages.get()
    del stage.settings["strike_leavers"]
    stage.save()
    assert cup.play_out().ranks == [1, 2, 3]
    assert [row[2] for row in rows(client, f"{cup.url}?view=standings")] == ["2", "1", "0"]


def test_only_those_who_played_stand_on_the_podium(client):
    cup = named(Cup(SWISS | {"table_size": 3, "rounds": 1}, people=3)).start()
    cup.play_out(absent=cup.entries[2:], source=Source.PLAY)
    disqualify(cup.organizer, cup.id, cup.entries[1], "Cheating")
    page = client.get(cup.advance().url).text
    assert (cup.ranks, page.count("<li data-rank=")) == ([1, 3, 2], 1)
    assert "Someone who did not play ranks below everyone who did" in page


def test_points_that_round_alike_are_shown_to_differ(client):
    cup = named(Cup(SWISS | {"table_size": 4, "rounds": 1}, people=4)).start().play_out()
    give_penalty(cup.organizer, cup.id, cup.entries[0], Decimal("0.33"), "Late")
    shown = rows(client, f"{cup.advance().url}?view=standings")
    assert [row[2] for row in shown] == ["0.67", "0.667", "0.33", "0"]


def test_the_overview_names_the_tie_break_that_it_has_no_column_for(client):
    cup = named(Cup(SWISS | {"tiebreaks": ["wins", "head-to-head"]}, people=2)).start()
    cup.play_round(merit=lambda entry: entry).play_out(merit=lambda entry: 0)
    give_penalty(cup.organizer, cup.id, cup.entries[1], Decimal(1), "Late")
    assert rows(client, cup.advance().url)[1][:3] == ["2", "A Wins: 0", "0.5"]
    assert "2AWins: 0" in text(client, cup, "embed/")


def test_groups_show_what_ranks_them_together(client):
    cup = named(Cup(ROUND_ROBIN | {"groups": 2}, people=7)).start().play_out()
    final = rows(client, f"{cup.url}?view=final")
    assert [row[:2] for row in final[2:4]] == [
        ["3", "C 2nd in Group B 2 points · Points per table: 0.67"],
        ["4", "D 2nd in Group A 1 point · Points per table: 0.5"],
    ]
    assert rows(client, f"{cup.url}?view=standings")[1][-2] == "4 Points per table: 0.5"
    assert sheet(client, cup, "standings")[2]["Points per table"] == "0.6667"


def test_a_series_shows_the_points_that_place_it(client):
    cup = named(Cup(SWISS | {"table_size": 3, "rounds": 1, "series": 4}, people=3)).start()
    first, second, third = cup.entries
    cup.play_round().play_round()
    cup.play_out(merit={second: 3, third: 2, first: 1}.get)
    tables = text(client, cup, "?view=tables")
    assert "1st B 3 match points 2nd A 2 match points" in tables
    (table,) = api(client, cup, "stages/1/tables/")["results"]
    points = {side["entrant"]: side["series_points"] for side in table["sides"]}
    assert points == {first: 2, second: 3, third: 1}


@pytest.mark.parametrize(
    ("ties", "said"), [(1, "A 1st in the play-off"), (3, "so the higher seed goes on")]
)
def test_a_table_says_what_split_a_tie(client, ties, said):
    cup = named(Cup(KNOCKOUT, people=2)).start()
    for _ in range(ties):
        cup.play_round(merit=lambda entry: 0)
    assert said in text(client, cup.play_out(), "?view=tables")


def test_kept_ranks_stay_the_final_standings_and_the_page_says_so(client):
    cup = named(Cup(people=2)).start().play_out()
    Event.objects.filter(pk=cup.id).update(keeps_ranks=True)
    assert "kept-ranks" not in client.get(cup.url).text
    for entry, rank in zip(cup.entries, (2, 1), strict=True):
        Entry.objects.filter(pk=entry).update(rank=rank, earned_rank=rank, tier=None)
    note_change(cup.id)
    for path in ("", "?view=final", "embed/", f"stages/1/entrants/{cup.entries[0]}/"):
        assert "Its final ranks and trophies stay as they were" in text(client, cup, path)
    assert [row[1][0] for row in rows(client, f"{cup.url}?view=final")] == ["B", "A"]


@pytest.mark.slow
def test_a_finalist_who_misses_the_final_is_not_told_that_they_win_nothing(client):
    cup = named(Cup(SWISS | {"rounds": 1, "table_size": 3, "qualify": 2}, KNOCKOUT, people=3))
    cup.start().play_round().play_out(absent=cup.entries[:1], source=Source.WALKOVER)
    assert rows(client, f"{cup.url}?view=final")[1][:2] == [
        "2",
        "A 2nd in stage 2 (Single elimination), after being 1st in stage 1"
        " Away · Did not play in this stage · Missed Final",
    ]
    for page in (text(client, cup, "?stage=2&view=standings"), why(client, cup, 2, 0)):
        assert "did not play in this stage" in page
        assert "wins nothing" not in page


@pytest.mark.slow
def test_someone_who_gave_up_their_place_in_the_next_stage_can_read_that(client):
    cup = named(Cup(SWISS | {"rounds": 1, "table_size": 3, "qualify": 2}, KNOCKOUT, people=3))
    cup.decide(cup.start().running[0])
    withdraw_entries(cup.organizer, cup.id, cup.entries[:1])
    assert cup.advance().play_out().ranks == [3, 1, 2]
    assert "They were not here when the next stage was drawn" in why(client, cup, 1, 0)
    assert "They were not here" not in why(client, cup, 1, 2)


@pytest.mark.slow
def test_a_cut_between_equals_shows_the_seeds_that_decided_it(client):
    cup = named(Cup(SWISS | {"rounds": 1, "table_size": 3, "qualify": 2}, KNOCKOUT, people=3))
    cup.start().play_round(merit=lambda entry: entry == cup.entries[0])
    assert [row[:2] for row in rows(client, f"{cup.url}?stage=1&view=standings")] == [
        ["1", "A ▲"],
        ["2", "B ▲ Seed 2: of those who are level, the higher seed goes on"],
        ["2", "C Seed 3: of those who are level, the higher seed goes on"],
    ]
