from contextlib import suppress

from games.refusal import Refusal
from tests.tournaments.matches.referee.table import PASS, Table, garden
from tournaments.matches.referee import bot_turns, commands
from tournaments.matches.referee.deadlines import next_due
from tournaments.matches.referee.state import Kind, Occupant


def play_until_away(table, seat):
    """The others answer at once."""
    while table.status_of(seat) != "away":
        if table.asked == [seat]:
            table.wait(7_500)
        else:
            pass_for(table, table.asked[0])


def pass_for(table, seat):
    if table.state.seat(seat).bot:
        table.do(bot_turns.default_move(table.state, seat))
    else:
        table.act(seat, PASS)


def test_three_missed_decisions_in_a_row_make_a_seat_away():
    table = garden(kind=Kind.EVENT)
    for _ in range(2):
        table.wait(7_500)
        table.act(2, PASS)
    table.act(1, PASS)
    play_until_away(table, 1)
    assert [entry.kind for entry in table.log].count("timed_out") == 5


def test_an_away_seat_moves_after_one_second():
    table = garden(kind=Kind.EVENT)
    play_until_away(table, 1)
    table.act(2, PASS)
    table.wait(999)
    assert table.asked == [1]
    table.wait(1)
    assert table.asked == [2]


def test_a_tap_or_a_move_brings_a_seat_back_with_its_full_time():
    for action in ({"type": "back"}, PASS):
        table = garden(kind=Kind.EVENT)
        play_until_away(table, 1)
        table.act(2, PASS)
        table.act(1, action)
        assert (table.status_of(1), table.state.seat(1).missed) == ("present", 0)
        table.wait(7_000)
        assert table.log[-1].kind != "timed_out"


def test_in_an_event_a_seat_forfeits_after_a_minute_away():
    table = garden(kind=Kind.EVENT)
    table.connected = frozenset([2])
    play_until_away(table, 1)
    table.wait(59_999)
    assert table.state.status == "playing"
    table.wait(1)
    outcome = table.state.outcome
    assert (outcome.source, outcome.places) == ("play", (2, 1))
    assert (outcome.leavers, outcome.forfeits) == ((1,), ())


def test_if_the_last_seat_would_forfeit_too_all_forfeit():
    table = garden(kind=Kind.EVENT)
    table.wait(10 * 60_000)
    assert table.state.status == "abandoned"
    assert table.state.outcome.forfeits == (1, 2)


def test_of_two_away_seats_the_one_that_comes_back_wins():
    table = garden(kind=Kind.EVENT)
    table.wait_until(lambda: table.status_of(1) == "away")
    table.wait(61_000)
    assert (table.state.status, table.status_of(2)) == ("playing", "away")
    table.act(2, {"type": "back"})
    table.wait(0)
    assert table.state.outcome.places == (2, 1)


def test_in_a_casual_match_an_easy_bot_holds_the_seat_for_as_long_as_it_takes():
    table = garden()
    table.connected = frozenset([2])
    play_until_away(table, 1)
    for _ in range(20):
        table.wait(7_500)
        plan = table.bot_plan()
        assert plan.at - table.now <= 1_000
        table.do(plan.command)
    assert (table.state.status, table.status_of(1)) == ("playing", "away")


def test_a_lone_persons_match_against_bots_pauses_until_they_are_back():
    table = garden("pb")
    play_until_away(table, 1)
    assert table.message(1)["paused_by"] == "away"
    assert bot_turns.bot_asks(table.state) == []
    table.wait(20 * 60_000)
    assert table.act(1, {"type": "back"}) == ["back", "resumed"]
    assert table.state.match_ms < 60_000


def test_a_deserted_casual_match_is_abandoned_after_half_an_hour():
    table = garden("pb")
    play_until_away(table, 1)
    table.wait(30 * 60_000)
    assert (table.state.status, table.state.outcome.source) == ("abandoned", "void")


def test_leavers_rank_below_those_who_play_on_and_the_earlier_one_lower():
    table = garden("pppp", kind=Kind.EVENT)
    table.resign(3)
    table.resign(1)
    assert table.state.status == "playing"
    assert table.refusal(3, PASS) == "seat_given_up"
    table.connected = frozenset([2, 4])
    table.wait(16 * 60_000)
    assert table.state.outcome.places == (3, 1, 4, 1)
    assert table.state.outcome.leavers == (3, 1)


def test_a_leaver_loses_the_match_for_their_team():
    table = Table("bee-careful", "pppp", teams=True)
    table.resign(4)
    assert table.state.outcome.places == (1, 3, 1, 3)
    assert table.refusal(1, {"type": "resign"}) == "match_over"


def test_saying_back_again_and_again_does_not_grow_the_log():
    table = garden()
    table.act(2, {"type": "back"})
    assert table.refusal(2, {"type": "back"}) == "not_away"
    table.act(1, PASS)
    assert table.act(2, {"type": "back"}) == ["back"]


def test_with_one_partner_away_on_each_side_the_team_of_the_earlier_one_loses():
    table = Table("bee-careful", "ppbb", Kind.EVENT, teams=True)
    while not table.state.ending:
        if bot_turns.bot_asks(table.state):
            table.wait(3_000)
            with suppress(Refusal):
                table.do(bot_turns.default_move(table.state, table.asked[0] if table.asked else 3))
        else:
            table.wait(next_due(table.state).at - table.now)
    first_away = next(entry.seat for entry in table.log if entry.body.get("away"))
    assert table.status_of(3 - first_away) == "away"
    assert (table.state.outcome.leavers, table.state.outcome.forfeits) == ((first_away,), ())


def test_no_house_bot_stands_in_for_a_bot_account_even_in_a_casual_match():
    table = Table("hummingbirds", "po")
    table.do(commands.Join(Occupant(2, bot_account=True)))
    table.do(commands.Arrive(2))
    table.connected = frozenset([1])
    table.wait_until(lambda: table.status_of(2) == "away")
    table.wait_until(lambda: table.asked == [2])
    assert not bot_turns.bot_asks(table.state)
    table.wait(1_000)
    assert (table.log[-1].kind, table.asked) == ("timed_out", [1])
