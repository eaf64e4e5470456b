import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from tests.frontend.events.test_event_pages import banner
from tests.support.clients import browser_of
from tests.tournaments.events.cup import MINUTE_MS, Cup
from tests.tournaments.events.deciding import decide_on_page
from tests.tournaments.events.staff import staff_of
from tests.tournaments.events.test_held_draws import tables, under_review
from tournaments.core import clock
from tournaments.events.actions.control import calls, pausing
from tournaments.events.reads.held_draws import held_draw
from tournaments.matches import summaries as match_summaries
from tournaments.matches.advance import advance_match
from tournaments.matches.play import attend_match

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def words(html):
    return " ".join(strip_tags(html.replace("><", "> <")).split())


def room(cup, client=None):
    return (client or browser_of(cup.organizer)).get(reverse("event-control", args=[cup.id])).text


def summaries(cup):
    found = re.findall(r"<summary>(.*?)</summary>", room(cup), re.DOTALL)
    return [words(summary) for summary in found]


def press(client, route, *keys, **typed):
    response = client.post(reverse(route, args=keys), typed, headers={"Accept": "application/json"})
    return response.status_code, response.json()["message"]


def test_the_queries_are_the_same_for_any_field_and_a_second_look_replays_nothing(monkeypatch):
    def count(people):
        cup = Cup(people=people).start()
        client = browser_of(cup.organizer)
        cup.decide(cup.running[0])
        for player in cup.people:
            calls.call_referee(player, cup.id)
        with CaptureQueriesContext(connection) as captured:
            assert room(cup, client).count("<summary>") == people // 2
        queries = len(captured)
        with monkeypatch.context() as patch:
            patch.setattr(match_summaries, "apply", lambda *_: pytest.fail("A log was replayed."))
            assert room(cup, client).count("<summary>") == people // 2
        return queries

    assert count(10) == count(20)  # With fewer, it names the tables that are on.


def test_tables_that_need_someone_come_first_and_say_why():
    cup = Cup(people=10).start()
    ended, playing, late, paused, calling = sorted(cup.running, key=lambda one: one.table_id)
    player_of = dict(zip(cup.entries, cup.people, strict=True))
    cup.decide(ended)
    for entry, played in [(late.sides[0], late), *((entry, playing) for entry in playing.sides)]:
        attend_match(player_of[entry], played.match_id)
    pausing.pause_table(cup.organizer, cup.id, paused.match_id, "A <dispute>")
    calls.call_referee(player_of[calling.sides[0]], cup.id)
    shown = summaries(cup)
    assert [summary[:7] for summary in shown] == [f"Table {number}" for number in (5, 4, 3, 2, 1)]
    assert "Calling" in shown[0]
    assert "Paused: A &lt;dispute&gt;" in shown[1]
    assert re.search("Waits 2 min 0 s more .* connected .* has not come", shown[2])
    assert "Playing 0 moves in 0 s" in shown[3]
    assert re.search("Finished .*1st", shown[4])
    assert "Round 1: waiting for 4 tables to finish; 3 have not started." in room(cup)


def test_a_player_who_stops_moving_shows_as_offline_and_then_as_away(time):
    cup = Cup(people=2, game="hummingbirds").start()
    (played,) = cup.running
    for player in cup.people:
        attend_match(player, played.match_id)
    time.run(MINUTE_MS // 3)
    assert "offline" in summaries(cup)[0]
    while not played.match.log.filter(body__away=True).exists():
        time.run(max(1, clock.to_ms(cup.running[0].match.due_at) - clock.now_ms()))
        advance_match(played.match_id)
    assert " away " in summaries(cup)[0]


def test_players_see_why_play_has_stopped_and_what_is_announced():
    cup = Cup(people=2).start()
    organizer, player = browser_of(cup.organizer), browser_of(cup.people[0])
    assert "Pause the event" not in room(cup, browser_of(staff_of(cup)))
    assert press(organizer, "control-pause", cup.id, reason="Fire alarm")[0] == 200
    assert press(organizer, "control-pause", cup.id) == (409, "The event is already paused.")
    assert press(organizer, "control-extend", cup.id, minutes="\0")[0] == 409
    assert "The event is paused Fire alarm." in banner(player, cup.url)
    why = reverse("table-why-paused", args=[cup.id, cup.running[0].match_id])
    assert why in player.get(cup.running[0].match.get_absolute_url()).text
    assert words(player.get(why).text) == "The whole event is paused. Fire alarm"
    press(organizer, "announcement-add", cup.id, text="<b>Pizza</b>")
    assert "&lt;b&gt;Pizza" in Client().get(cup.url).text


def test_a_call_is_private_and_its_answer_shows_to_the_caller():
    cup = Cup(people=2, is_over_the_board=True).start()
    caller, rival, referee = map(browser_of, [*cup.people, staff_of(cup)])
    url = reverse("event-call", args=[cup.id])
    assert url in caller.get(cup.url).text
    assert "x" * 501 in caller.post(url, {"message": "x" * 501}).text
    assert "have been called" in caller.post(url, {"message": "Ten cards"}, follow=True).text
    assert re.search("Ten cards.*Enter scores", room(cup, referee), re.DOTALL)
    press(referee, "call-answer", cup.id, cup.event.calls.get().pk, answer="Draw another")
    for page in (url, cup.url):
        assert "Draw another" in caller.get(page).text
        assert "Draw another" not in rival.get(page).text


def test_a_penalty_shows_in_the_standings_and_in_why_this_rank():
    cup = Cup(people=2).start().play_round()
    referee = browser_of(staff_of(cup))
    url = reverse("event-conduct", args=[cup.id, cup.entries[0]])
    typed = {"do": "penalize"}
    refused = referee.post(url, typed | {"points": "half"}).text
    assert "as a number" in refused
    assert 'value="half"' in refused
    decide_on_page(referee, url, typed | {"points": "0,5"}, reason="Came late")
    assert "Penalty of 0.5 points" in Client().get(f"{cup.url}?view=standings").text
    why = Client().get(reverse("event-rank", args=[cup.id, 1, cup.entries[0]])).text
    assert "Came late" in why
    assert "Penalty: -0.5" in why


def test_players_see_a_held_draw_only_once_it_is_published():
    cup = under_review(people=4)
    organizer, url = browser_of(cup.organizer), reverse("event-draw", args=[cup.id])
    assert "The draw is being checked" in banner(browser_of(cup.people[0]), cup.url)
    assert "Table 1" not in Client().get(cup.url).text

    def change(**typed):
        return organizer.post(url, {"version": held_draw(cup.event).version, **typed}, follow=True)

    first, second = tables(cup)
    assert "exactly two" in change(do="swap", entry=first.sides[:1]).text
    assert "swapped" in change(do="swap", entry=[first.sides[0], second.sides[0]]).text
    change(do="publish")
    why = Client().get(reverse("event-table", args=[cup.advance().id, 1, first.key]))
    assert "The organizer swapped" in why.text
