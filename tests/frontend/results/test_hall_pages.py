"""What the control room, the banner and the printed sheet say of real tables."""

import pytest
from django.test import Client
from django.urls import reverse

from tests.frontend.api.program import Program, error
from tests.frontend.results.test_result_pages import address, signed_in
from tests.tournaments.events.cup import IN_TEAMS, Cup
from tests.tournaments.events.refereeing import begin
from tests.tournaments.events.test_disputes import Board
from tournaments.events.actions.control import calls

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time"), pytest.mark.slow]


def headlines(board):
    pages = (signed_in(one).get(board.cup.url) for one in board.people)
    return [page.context["banner"].headline for page in pages]


def in_control_room(board):
    page = signed_in(board.cup.organizer).get(address("event-control", board.cup))
    (row,) = page.context["page"]
    assert row.status in page.text
    return row.status, row.needs_attention


def test_the_banners_and_the_control_room_follow_a_report_and_its_dispute():
    board = Board(3)
    assert in_control_room(board) == ("No score yet", False)
    board.report(0, 9, 3, 1)
    assert in_control_room(board) == ("Reported", False)
    assert headlines(board) == ["The scores are reported", *["Please confirm the scores"] * 2]

    board.dispute(1)
    calls.cancel_call(board.people[1], board.cup.id)
    board.report(0, 9, 4, 1)
    assert in_control_room(board) == ("Disputed", True)
    disputed = "The scores are disputed"
    assert headlines(board) == [disputed, "You do not agree on the scores", disputed]
    url = address("result-report", board.cup, board.played)
    pages = [signed_in(one).get(url).text for one in board.people]
    assert ['id="confirm"' in page for page in pages] == [False, True, False]
    assert f"<bdi>{board.people[1].name}</bdi> confirms them" in pages[2]


def test_someone_who_was_absent_is_let_back_in_from_the_control_room():
    board = Board(3, rounds=2)
    board.enter(9, 3, None)
    late, staff = board.played.sides[2], signed_in(board.cup.organizer)
    button = reverse("control-present", args=[board.cup.id, late])
    assert button in staff.get(address("event-control", board.cup)).text
    assert "will be in the next draw" in staff.post(button, follow=True).text
    assert late in board.cup.advance().running[0].sides


@pytest.mark.parametrize(("size", "changes"), [(3, {}), (2, IN_TEAMS)])
def test_every_part_of_a_series_sheet_has_the_seats_of_the_match_that_is_on(size, changes):
    stage = {"format": "swiss", "rounds": 1, "table_size": size, "series": 3}
    cup = Cup(stage, people=4 if changes else 3, is_over_the_board=True, **changes).start()
    (played,) = cup.play_round().running
    seated = [(seat.number, seat.player.name) for seat in played.match.seats.order_by("number")]
    sheet = signed_in(cup.organizer).get(address("event-sheet", cup)).context
    assert [one.seats for one in (*sheet["tables"], *sheet["slips"])] == [seated, seated]
    assert sorted((seat, name) for name, _, seat in sheet["seats"]) == seated
    assert {table for _, table, _ in sheet["seats"]} == {"Table 1, match 2"}


def test_a_table_that_waits_for_its_players_is_not_said_to_be_playing():
    cup = Cup({"format": "swiss", "rounds": 1, "table_size": 2}, people=4).start()
    assert "2 tables are waiting for players." in Client().get(cup.url).text
    begin(cup.running[0])
    assert "1 table is playing. 1 table is waiting for players." in Client().get(cup.url).text
    room = signed_in(cup.organizer).get(address("event-control", cup)).context
    assert [row.status for row in room["page"]] == ["Waiting", "Playing"]
    projected = Client().get(address("event-projector", cup)).text
    assert (projected.count('class="live"'), projected.count("<small>waiting</small>")) == (1, 1)


def test_a_program_meets_the_same_rules():
    board = Board(3)
    first, second, third = map(Program.of, board.people)
    match, entrants = f"events/{board.cup.id}/matches/{board.played.match_id}/", board.played.sides
    sides = [{"entrant": one, "scores": [7]} for one in entrants]
    sides[0]["place"], sides[2]["scores"] = 1, [None]
    for sender, route in ((first, "reports/"), (Program.of(board.cup.organizer), "scores/")):
        assert error(sender.post(match + route, {"sides": sides}))[1] == "bad_result"

    sides[2]["is_absent"] = True
    report = (
        f"{match}reports/{first.post(match + 'reports/', {'sides': sides}).json()['report']['id']}/"
    )
    waiting = second.post(f"{report}confirm/").json()
    assert (waiting["result"], waiting["report"]["waits_for"]) == (None, [entrants[2]])
    assert waiting["report"]["agreed"] == sorted(entrants[:2])
    assert third.post(f"{report}dispute/").json()["report"]["is_disputed"]
    (table,) = Program.of(board.cup.organizer).listed(f"events/{board.cup.id}/live-tables/")
    assert (table["remark"], table["is_disputed"]) == ("Disputed", True)


def test_a_report_and_its_page_read_the_table_once_each(django_assert_max_num_queries):
    """Once more under the lock. A whole hall sends these at the same moment."""
    board = Board(2)
    browser, url = signed_in(board.people[0]), address("result-report", board.cup, board.played)
    with django_assert_max_num_queries(20):
        assert browser.post(url, {"score_1_1": 3, "score_2_1": 0}).status_code == 302
    with django_assert_max_num_queries(11):
        page = browser.get(url).text
    assert 'name="score_1_1" value="3"' in page
    assert 'name="score_2_1" value="0"' in page


def test_a_page_with_scripts_gets_its_new_part_as_the_answer(django_assert_max_num_queries):
    board = Board(2)
    first, second = map(signed_in, board.people)
    url, htmx = address("result-report", board.cup, board.played), {"HX-Request": "true"}
    assert "A score is missing" in first.post(url, {"score_1_1": 3}, headers=htmx).text
    typo = first.post(url, {"score_1_1": -3, "score_2_1": 0}, headers=htmx).text
    assert 'id="id_score_1_1_error"' in typo
    with django_assert_max_num_queries(19):
        part = first.post(url, {"score_1_1": 3, "score_2_1": 0}, headers=htmx).text
    assert "<html" not in part
    for shown in ('id="scores"', "Reported by", "Report other scores", '"score_1_1" value="3"'):
        assert shown in part
    other = second.post(url, {"score_1_1": 0, "score_2_1": 3}, headers=htmx).text
    assert "Another side has reported" in other
    board.dispute(1)
    assert second.post(url, {"score_1_1": 3, "score_2_1": 0}, headers=htmx).url == url
    assert board.result.scores == [3, 0]
