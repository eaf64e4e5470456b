from games.review import Row, Who
from tests.games.hummingbirds.table import BLUE, GAME, PURPLE, Garden


def played():
    garden = Garden()
    garden.at(32.5).visit(1, PURPLE)
    garden.at(50).visit(2, BLUE + 1)
    garden.at(66).visit(1, PURPLE)
    return garden


def test_the_review_gives_each_checks_error_and_each_players_average():
    players, timers, checks = GAME.review(played().frames).sections
    assert checks.rows == (
        Row(("0:32", Who(1), "Purple 1", "2.5 s late", 1), seq=5),
        Row(("0:50", Who(2), "Blue 2", "10.0 s too early", 0), seq=8),
        Row(("1:06", Who(1), "Purple 1", "3.5 s late", 2), seq=11),
    )
    assert [row.cells for row in players.rows] == [
        (Who(1), 2, "3.0 s", 0, "\N{EN DASH}"),
        (Who(2), 0, "\N{EN DASH}", 1, "10.0 s"),
    ]
    assert timers.rows[PURPLE].cells == ("Purple 1", "0:30", 2, 2, "3.0 s")


def test_a_replay_shows_every_timer():
    garden = played().at(70)
    shown = GAME.reveal(garden.state, garden.now_ms)
    assert [flower["left_ms"] for flower in shown["flowers"][:2]] == [26_000, -40_000]
    assert shown["last_check"] == {"seat": 1, "flower": PURPLE, "late_ms": 3_500}
