"""However many tables of bots somebody opens, the others are served."""

import pytest

from games.registry import get_game
from tests.frontend.api.program import Program, error
from tests.support.matches import StoredTable
from tests.tournaments.events.cup import person, refused
from tournaments.matches import advance, hosting, lobby, play
from tournaments.matches.models import Match
from tournaments.matches.referee.state import Kind

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

GAME = get_game("bee-careful")
BOTS, AGAINST_A_BOT = ["bot:hard"] * 4, ["me", "bot:easy"]


def test_tables_of_bots_alone_are_limited_for_a_player_and_for_the_site(set_limits):
    set_limits(bot_tables_a_player=2, bot_tables_in_all=3)
    ann, bob = person(), person()
    unfilled = lobby.open_casual_table(ann, GAME, ["open", "open"], {})
    for host in (ann, ann, bob):
        lobby.open_casual_table(host, GAME, BOTS, {})
    assert refused(lobby.open_casual_table, ann, GAME, AGAINST_A_BOT, {}) == "too_many_bot_tables"
    assert refused(hosting.fill_with_bots, ann, unfilled, "hard") == "too_many_bot_tables"
    assert refused(lobby.open_casual_table, bob, GAME, BOTS, {}) == "too_many_bot_tables"
    assert lobby.open_casual_table(bob, GAME, AGAINST_A_BOT, {}).is_live


def test_an_address_opens_only_so_many_in_a_minute(set_limits, time, client):
    set_limits(bot_tables_a_minute=2)
    time.jump(7 * 60_000)  # Away from the counts of other tests.

    def opening(seats):
        return Program.of(person()).post("matches/", {"game": GAME.key, "seats": seats})

    assert [opening(AGAINST_A_BOT).status_code for _ in range(2)] == [201, 201]
    assert error(opening(BOTS)) == (409, "too_many_bot_tables")
    assert "Try again in a minute" in client.post("/games/beesmart/play/", follow=True).text
    assert opening(["me", "open"]).status_code == 201
    time.jump(60_000)
    assert opening(BOTS).status_code == 201


def deferred():
    return set(Match.objects.filter(is_deferred=True).values_list("pk", flat=True))


def test_bots_that_nobody_waits_for_go_last(
    set_limits, time, nudges, django_capture_on_commit_callbacks
):
    set_limits(bot_turns_unattended=2)
    time.jump(11 * 60_000)
    alone = [StoredTable("bee-careful", "bb") for _ in range(15)]
    bystander = StoredTable("bee-careful", "bp").start(time)
    in_event = StoredTable("bee-careful", "bb", Kind.EVENT)
    for table in (*alone, bystander, in_event):
        advance.advance_match(table.id)
    assert deferred() == {table.id for table in alone[2:]}

    time.run(5_000)
    with django_capture_on_commit_callbacks(execute=True):
        advance.sweep_matches()
    swept = {match_id for _, match_id in nudges}
    assert (len(swept & deferred()), len(swept - deferred())) == (advance.DEFERRED_A_SWEEP, 4)
    slowed = next(table for table in alone if table.id in swept & deferred())
    advance.advance_match(slowed.id)
    assert "acted" in slowed.kinds


def test_one_player_at_many_tables_slows_only_their_own(set_limits, time):
    set_limits(bot_turns_a_player=2)
    time.jump(13 * 60_000)
    time.beat()
    greedy, bystander = person(), person()
    tables = []
    for player in (greedy, greedy, greedy, bystander):
        tables.append(lobby.open_casual_table(player, get_game("beesmart"), AGAINST_A_BOT, {}).pk)
        play.attend_match(player, tables[-1])
        advance.advance_match(tables[-1])
    assert deferred() == {tables[2]}


def test_in_events_only_the_tables_without_a_person_can_be_put_off(set_limits, time):
    set_limits(bot_turns_in_events=1)
    time.jump(17 * 60_000)
    time.beat()
    tables = [StoredTable("beesmart", seats, Kind.EVENT) for seats in ("bb", "bb", "pb")]
    play.attend_match(tables[2].players[1], tables[2].id)
    for table in tables:
        advance.advance_match(table.id)
    assert deferred() == {tables[1].id}
