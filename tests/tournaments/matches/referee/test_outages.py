from tests.tournaments.matches.referee.table import PASS, Table, garden
from tournaments.matches.referee.commands import Hold
from tournaments.matches.referee.outages import Uptime
from tournaments.matches.referee.state import Kind


def test_an_outage_is_a_pause_from_its_start_until_ten_seconds_after_its_end():
    table = garden(kind=Kind.EVENT)
    table.wait(2_000)
    table.outage(90_000)
    assert table.tick() == ["paused"]
    assert table.refusal(1, PASS) == "paused"
    table.wait(9_999)
    assert table.message(1)["paused_by"] == "outage"
    table.wait(1)
    assert (table.state.status, table.message(1)["ms_left"]) == ("playing", 5_000)
    assert table.tick() == []


def test_the_pause_is_logged_before_anything_else_is_decided():
    table = garden("ppp", kind=Kind.EVENT)
    table.outage(90_000)
    assert table.resign(3) == ["paused", "left"]
    assert table.log[-1].match_ms == table.log[-3].match_ms


def test_a_worker_pauses_the_match_while_the_outage_lasts():
    table = garden(kind=Kind.EVENT)
    last_beat = Uptime(table.now + 1_000)
    table.outage(3_600_000)
    assert table.tick(last_beat) == ["paused"]
    assert table.tick(last_beat) == []
    table.tick()
    table.wait(10_000)
    assert (table.state.status, table.message(1)["ms_left"]) == ("playing", 6_000)


def test_a_match_resumes_even_if_the_outage_that_paused_it_was_never_recorded():
    table = garden()
    table.now += 3_001
    assert table.tick(Uptime(table.now - 3_001)) == ["paused"]
    table.tick()
    table.wait(10_000)
    assert table.state.status == "playing"


def test_an_outage_counts_toward_neither_the_no_show_limit_nor_the_away_limit():
    waiting = Table("beesmart", "pp", Kind.EVENT, absent=[2])
    away = garden(kind=Kind.EVENT)
    away.connected = frozenset([2])
    away.wait_until(lambda: away.status_of(1) == "away")
    for table, limit_ms in ((waiting, 120_000), (away, 60_000)):
        table.outage(600_000)
        table.tick()
        table.wait(10_000 + limit_ms - 1)
        assert table.state.outcome is None
        table.wait(1)
        assert table.state.status == "finished"


def test_the_end_of_an_outage_does_not_lift_an_organizers_pause():
    table = garden(kind=Kind.EVENT)
    table.do(Hold(True))
    table.outage(5_000)
    table.tick()
    table.wait(60_000)
    assert table.message()["paused_by"] == "organizer"


def test_a_match_between_bots_ignores_outages():
    table = garden("bb")
    table.outage(60_000)
    assert table.tick() == []
