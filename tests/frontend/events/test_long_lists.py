"""Lists that come in pages, made short here so that a few entrants fill several."""

import re

import pytest
from django.urls import reverse

from frontend.pages.events import bracket, entrant_list, following, listing
from frontend.pages.organize.control import room
from frontend.pages.organize.entrants import tab
from tests.frontend.events.test_following import named
from tests.support.clients import browser_of
from tests.tournaments.events.cup import KNOCKOUT, Cup
from tournaments.events.actions.control import calls, pausing
from tournaments.events.actions.entrants import entering
from tournaments.events.actions.entrants.members import rename_entrant
from tournaments.events.reads import view
from tournaments.events.reads.storing import store_view

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def names(page, start, end="</section>"):
    part = page.text.partition(start)[2].partition(end)[0]
    return "".join(re.findall(r"<bdi[^>]*>([A-H])</bdi>", part))


def test_the_entrants_and_the_waitlist_go_on_from_page_to_page(client, monkeypatch):
    monkeypatch.setattr(entrant_list, "ENTRANTS_A_PAGE", 2)
    cup = named(Cup(people=5, max_entrants=3))
    pages = [client.get(cup.url, {"page": number}) for number in (1, 2, 3)]
    assert [names(page, 'id="entrants"') for page in pages] == ["AB", "CD", "E"]
    assert '<span class="muted">2.</span>' in pages[2].text
    assert names(browser_of(cup.people[4]).get(cup.url), 'id="entrants"') == "ABE"


def test_standings_split_no_group_that_fits_and_say_where_the_viewer_is(monkeypatch):
    monkeypatch.setitem(listing.ROWS_A_PAGE, "standings", 5)
    cup = named(Cup({"format": "round-robin", "groups": 2}, people=8).start())
    second = browser_of(cup.people[1])
    pages = [second.get(cup.url, {"view": "standings", "page": number}) for number in (1, 2)]
    assert [names(page, 'id="standings"') for page in pages] == ["ADEH", "BCFG"]
    assert ["page=2#my-row" in page.text for page in pages] == [True, False]
    assert ['id="my-row"' in page.text for page in pages] == [False, True]


def test_a_tall_bracket_opens_at_the_part_with_the_viewer_or_whom_they_seek(client, monkeypatch):
    monkeypatch.setattr(bracket, "BOXES_A_PART", 2)
    cup = named(Cup(KNOCKOUT, people=8).start())

    def shown(browser, **query):
        return "".join(sorted(names(browser.get(cup.url, query), 'class="bracket-window"')))

    assert (shown(client), shown(client, page=2)) == ("ADEH", "BCFG")
    assert shown(browser_of(cup.people[1])) == shown(client, q="c") == "BCFG"
    assert shown(client, follow=cup.entries[6]) == "BCFG"


def test_a_search_in_a_bracket_traces_whoever_has_just_that_name_or_says_so(client):
    cup = Cup(KNOCKOUT, people=2).start()
    for player, name in zip(cup.people, ("Adriana", "Ana"), strict=True):
        rename_entrant(cup.organizer, cup.id, player.pk, name)
    found, missing = (client.get(cup.url, {"q": name}).text for name in ("ana", "Ben"))
    assert f'data-followed="{cup.entries[1]}"' in found
    assert ["Nobody here has that name" in page for page in (found, missing)] == [False, True]


def test_in_a_large_event_ones_own_table_is_live_while_the_rest_waits(monkeypatch):
    monkeypatch.setattr(view, "LARGE", 4)
    monkeypatch.setitem(following.TABLES_A_PAGE, "overview", 1)
    cup = Cup(people=4).start()
    store_view(cup.id)
    last = cup.running[-1]
    player = cup.record.roster[last.sides[0]].players[0]
    browser = browser_of(player)
    assert "Your table is ready" in browser.get(cup.url).text
    cup.decide(last)
    page = browser.get(cup.url).text
    assert ("2 waiting" in page, "Your table is ready" in page) == (True, False)
    assert re.search(r'class="event-table mine".*?Ruling', page, re.S)
    entering.withdraw_from_event(player, cup.id)
    page = browser.get(cup.url).text
    assert ("You have withdrawn" in page, "2 waiting" in page) == (True, True)
    assert "Withdrawn" in browser.get(cup.url, {"view": "standings"}).text


def test_the_control_room_begins_with_the_tables_that_need_someone(monkeypatch):
    monkeypatch.setattr(room, "TABLES_A_PAGE", 2)
    cup = Cup(people=8).start()
    ended, _, paused, called = cup.running
    cup.decide(ended)
    pausing.pause_table(cup.organizer, cup.id, paused.match_id)
    calls.call_referee(cup.record.roster[called.sides[0]].players[0], cup.id)
    staff, url = browser_of(cup.organizer), reverse("event-control", args=[cup.id])
    pages = [staff.get(url, {"page": number}).text for number in (1, 2)]
    tables = [re.findall(r"<strong data-name>Table (\d)", page) for page in pages]
    assert tables == [["4", "3"], ["2", "1"]]
    assert all("3 need attention" in page for page in pages)


def test_the_entrants_tab_searches_and_filters_all_of_its_pages(monkeypatch):
    monkeypatch.setattr(tab, "ROWS_A_PAGE", 2)
    cup = named(Cup(people=5).start())
    entering.withdraw_from_event(cup.people[3], cup.id)
    staff, url = browser_of(cup.organizer), reverse("event-entrants", args=[cup.id])
    queries = ({}, {"page": 3}, {"q": "e"}, {"state": "withdrawn"})
    found = [names(staff.get(url, query), 'id="rows"', "</ul>") for query in queries]
    assert found == ["AB", "E", "E", "D"]
