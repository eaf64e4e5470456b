import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from tests.support.clients import browser_of
from tests.tournaments.events.cup import HOUR_MS, KNOCKOUT, SWISS, Cup
from tournaments.events.actions.entrants import entering
from tournaments.events.actions.entrants.members import rename_entrant
from tournaments.matches.referee.outcome import Source

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def words(markup):
    return " ".join(unescape(strip_tags(re.sub("[\u2068\u2069]", "", markup))).split())


def rows(client, url):
    """The text of each cell of each row of the page's tables."""
    found = re.findall(r"<tr[^>]* data-key.*?</tr>", client.get(url).text, re.DOTALL)
    return [[words(cell) for cell in re.findall(r"<t[hd].*?</t[hd]>", row, re.S)] for row in found]


def named(cup):
    """A, B, C and so on, in the order in which they win."""
    for player, name in zip(cup.people, "ABCDEFGH", strict=False):
        rename_entrant(cup.organizer, cup.id, player.pk, name)
    return cup


@pytest.mark.parametrize("stage", [SWISS, KNOCKOUT])
def test_what_is_shared_marks_each_viewer_and_nobody_else(client, stage):
    cup = named(Cup(stage, people=2).start())
    for view in ("", "tables", "standings", "crosstable"):
        url = f"{cup.url}?view={view}"
        for player, name in zip(cup.people, "AB", strict=True):
            page = browser_of(player).get(url).text
            assert set(
                re.findall(r'>(\w)</bdi>(?:</a>)?\s*<span class="badge honey">you', page)
            ) == {name}
        assert ">you<" not in client.get(url).text


def test_the_shared_list_of_entrants_marks_each_viewer(client):
    cup = named(Cup(people=2, bots=1))
    for player, name in zip(cup.people, "AB", strict=True):
        mine = re.findall('<li class="mine">.*?</li>', browser_of(player).get(cup.url).text, re.S)
        assert list(map(words, mine)) == [f"{name} you"]
    assert "/manage/" in browser_of(cup.organizer).get(cup.url).text
    assert not re.search('/manage/|class="mine"', client.get(cup.url).text)


def test_standings_keep_the_organizers_order_and_explain_themselves(client):
    stage = SWISS | {"tiebreaks": ["wins", "buchholz"]}
    cup = named(Cup(stage, people=4)).start().play_out()
    url = f"{cup.url}?view=standings"
    assert "Points Wins Buchholz" in words(client.get(url).text.replace("</th>", " "))
    assert rows(client, url)[0] == ["1", "A", "2", "2", "2", "?"]
    why = words(client.get(f"{cup.url}stages/1/entrants/{cup.entries[0]}/").text)
    assert "A is 1st" in why
    assert "Round 1: 1 for 1st of 2 against C" in why
    assert "Round 2: 1 (1 for B)" in why


def test_a_table_and_a_bye_give_their_reasons_points_and_replay(client):
    cup = named(Cup(SWISS | {"table_size": 4}, people=4)).start()
    (played,) = cup.running
    cup.decide(played, merit=lambda entry: -min(entry, cup.entries[2]), source=Source.PLAY)
    page = client.get(f"{cup.url}stages/1/tables/{played.table.key}/").text
    assert "They have not met before." in page
    assert "B0.672nd of 4: 2 beaten ÷ 3" in words(page)
    assert "0.17Shared 3rd of 4: (0 beaten + ½ of 1 level) ÷ 3" in words(page)
    assert f"/matches/{played.match_id}/replay/" in page

    cup = Cup(KNOCKOUT, people=3).start()
    bye = re.search(r'href="([^"]+)" data-why title="Why this bye', client.get(cup.url).text)
    assert "Byes go to the top seeds." in client.get(bye[1]).text


def test_groups_show_their_cut_and_cross_entrant_by_entrant(client):
    groups = {"format": "round-robin", "groups": 2, "qualify": 2}
    cup = named(Cup(groups, KNOCKOUT, people=6)).start().play_out()
    assert [row[1] for row in rows(client, f"{cup.url}?stage=1&view=standings")] == [
        *("A ▲", "D", "E"),
        *("B ▲", "C", "F"),
    ]
    assert [row[1:-1] for row in rows(client, f"{cup.url}?stage=1&view=crosstable")[:3]] == [
        ["A", "", "1", "1"],
        ["D", "0", "", "1"],
        ["E", "0", "0", ""],
    ]


def test_a_swiss_crosses_round_by_round_with_its_live_tables(client):
    cup = named(Cup(people=4)).start().play_round()
    assert rows(client, f"{cup.url}?view=crosstable")[0] == ["1", "A", "1v 3", "•v 2", "1"]
    assert "Ruling" in client.get(f"{cup.url}?view=tables&round=1").text
    assert "Ruling" not in client.get(f"{cup.url}?view=tables").text


def test_an_arena_shows_streaks(client, time):
    cup = named(Cup({"format": "arena"}, people=2)).start()
    for _ in range(3):
        cup.play_round()
        time.run(70_000)
        cup.advance()
    assert rows(client, cup.url)[0][1:3] == ["A Latest points:1 1 2 On a streak", "4"]
    assert rows(client, f"{cup.url}?view=crosstable")[0][2:6] == ["1v 2", "1v 2", "2v 2", "•v 2"]


def test_a_long_list_is_cut_into_pages_and_leads_to_the_viewer():
    cup = Cup(bots=100, people=1).start()
    client = browser_of(cup.people[0])
    entering.join_event(cup.organizer, cup.id)
    last = browser_of(cup.organizer)
    assert len(rows(client, cup.url)) == 20
    assert len(rows(last, cup.url)) == 21
    assert "page=2#my-row" in last.get(f"{cup.url}?view=standings").text
    assert len(rows(last, f"{cup.url}?view=standings&page=2")) == 2


def test_a_large_bracket_leaves_out_past_rounds_unless_someone_is_sought_there(client):
    cup = Cup(KNOCKOUT, bots=32).start()
    beaten = max(cup.running[0].sides)
    cup.play_round()

    def first_round(query=""):
        return re.search(r'data-round="(\d+)"', client.get(cup.url + query).text)[1]

    assert [first_round(), first_round(f"?follow={beaten}")] == ["2", "1"]
    assert [first_round("?from=1-4"), first_round("?from=2-4")] == ["4", "2"]
    assert f'data-source="{cup.url}?from=1-2"' in client.get(cup.url).text


def test_a_grand_final_shows_its_reset_only_while_it_may_be_needed(client):
    cup = Cup({"format": "double-elimination"}, bots=3).start()
    assert "if needed" in client.get(cup.url).text
    assert "Grand-final reset" not in client.get(cup.play_out().url).text


@pytest.mark.parametrize("stage", [SWISS, KNOCKOUT])
def test_names_stay_text_and_odd_addresses_do_no_harm(client, stage):
    cup = Cup(stage, people=2).start()
    for player in cup.people:
        rename_entrant(cup.organizer, cup.id, player.pk, f'"><u>{{1}} {player.pk}')
    key = cup.running[0].table.key
    cup.play_round()
    odd = "page=-1&round=%00&from=x&follow=%22&stage=²"
    paths = [f"?view={view}&{odd}" for view in ("x", "tables", "standings", "crosstable")]
    for path in (*paths, f"stages/1/tables/{key}/", f"stages/1/entrants/{cup.entries[0]}/"):
        page = client.get(cup.url + path).text
        assert "&lt;u&gt;{1}" in page
        assert "<u>" not in page
    for path in ("stages/2/entrants/1/", "stages/1/entrants/0/", "stages/1/tables/none/"):
        assert client.get(cup.url + path).status_code == 404


def test_the_last_minute_before_the_start_is_not_called_zero_minutes(client, time):
    cup = Cup()
    time.run(HOUR_MS - 30_000)
    assert "Starts in under a minute" in words(client.get(cup.url).text)


def test_joint_winners_are_listed_in_the_order_of_the_podium(client):
    cup = named(Cup({"format": "swiss", "rounds": 1}, people=2)).start()
    cup.play_out(merit=lambda _: 0)
    # Rewriting a row moves it to the end of what an unordered query reads.
    cup.event.entries.filter(pk=cup.entries[0]).update(rank=None)
    cup.event.entries.filter(pk=cup.entries[0]).update(rank=1)
    assert "Won by A, B" in words(client.get("/events/").text)


def test_a_refresh_holds_the_live_parts_without_the_frame_of_the_site(client):
    page = client.get(Cup(bots=2).start().url, headers={"HX-Request": "true"}).text
    ids = re.findall(r'id="(event|view|event-details|main)"', page)
    assert ids == ["event", "view", "event-details"]
