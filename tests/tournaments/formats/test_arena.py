from tests.tournaments.formats.driving import Run
from tournaments.formats.arena_queue import PATIENCE_MS, REST_MS, WAITS_FOR_THIRD_MEETING
from tournaments.formats.facts import Result, Status
from tournaments.formats.streaks import Run as Streak
from tournaments.formats.streaks import tables_by_side


def wake(run):
    run.now_ms = run.advance().wake_ms
    return run.advance()


def seconds_until_seated(run, entrant):
    """Follows the wake times, and checks that a reason is given all along."""
    start_ms = run.now_ms
    while not any(entrant in table for table in run.seated()):
        assert any(entrant in wait.entrants and wait.message for wait in run.advance().waits)
        wake(run)
    return (run.now_ms - start_ms) / 1000


def test_the_idle_two_of_four_are_seated_in_seconds_and_told_why_meanwhile():
    run = Run.start("arena", 4)
    first, second = run.seated()[0]
    run.finish(first, second)
    assert seconds_until_seated(run, first) == 15


def test_new_opponents_come_before_a_rematch():
    run = Run.start("arena", 4)
    before = run.seated()
    run.favourites_win()
    wake(run)
    assert run.now_ms == REST_MS
    assert run.seated() == [[1, 2], [3, 4]] != before


def test_a_third_meeting_running_waits_longer_for_someone_else():
    run = Run.start("arena", 4)
    first, second = run.seated()[0]
    run.finish(first, second)
    seconds_until_seated(run, first)
    run.finish(first, second)
    assert (
        1000 * seconds_until_seated(run, first) == REST_MS + WAITS_FOR_THIRD_MEETING * PATIENCE_MS
    )


def test_tables_shrink_as_the_wait_grows():
    for waiting, seconds in ((4, 0), (3, 10), (2, 20)):
        run = Run.start("arena", 4, table_size=4)
        run.now_ms = 30_000
        for entrant in range(5, 5 + waiting):
            run.enter(entrant)
        run.advance()
        assert seconds_until_seated(run, 5) == seconds
        assert len(run.table_of(5).sides) == waiting


def test_the_longest_wait_is_seated_first():
    run = Run.start("arena", 3)
    assert run.seated() == [[1, 2]]
    run.finish(1, 2)
    wake(run)
    assert 3 in run.seated()[0]


def test_a_paused_entrant_is_left_out_until_they_rejoin():
    run = Run.start("arena", 2)
    run.change(2, status=Status.AWAY)
    run.finish(1, 2)
    assert "Nobody else is free" in wake(run).waits[0].message
    run.change(2, status=Status.PRESENT, ready_ms=run.now_ms)
    run.advance()
    assert run.seated() == [[1, 2]]


def earned(results, **settings):
    run = Run.start("arena", 2, **settings)
    for places in results:
        run.record(run.table_of(1).key, dict(zip((1, 2), places, strict=True)))
        run.change(2, status=Status.PRESENT)
        wake(run)
    row = run.rows()[1]
    assert Streak(run.stage.settings, 1, tables_by_side(run.stage)[1]).points() == row.points
    return [line.points for line in row.lines], row.note


WIN, TIE, WALKOVER = (1, 2), (1, 1), (1, None)


def test_points_count_double_after_two_wins_until_the_streak_ends():
    assert earned([WIN, WIN, WIN]) == ([1, 1, 2], "On a streak")
    assert earned([WIN, WIN, TIE, WIN]) == ([1, 1, 1, 1], "")
    assert earned([WIN, WALKOVER, WIN, WALKOVER, WIN])[0] == [1, 1, 1, 1, 2]
    assert earned([WIN, WIN, WIN], streaks=False) == ([1, 1, 1], "")


def test_a_match_that_is_running_at_the_end_counts_and_nobody_else_is_seated():
    run = Run.start("arena", 4, minutes=5)
    assert run.advance().wake_ms == 300_000
    run.now_ms = 300_000
    assert not run.format.admits(run.stage, run.now_ms)
    assert not run.finish(*run.seated()[0]).over
    assert run.favourites_win().over
    assert sum(run.points().values()) == len(run.stage.tables) == 2


def test_a_void_match_is_played_again_only_while_there_is_time():
    run = Run.start("arena", 2, minutes=5)
    run.settle({"t1": Result(void=True)})
    run.advance()
    assert len(run.table("t1").matches) == 2
    run.now_ms = 300_000
    run.settle({"t1": Result(void=True)})
    assert run.advance().over


def test_a_newcomer_is_seated_before_the_two_who_just_met_play_again():
    run = Run.start("arena", 2)
    run.finish(1, 2)
    run.now_ms = REST_MS + 1
    run.enter(3)
    run.advance()
    assert run.seated() == [[1, 3]]


def test_a_rank_is_explained_by_matches_since_there_are_no_rounds():
    run = Run.start("arena", 2)
    run.finish(1, 2)
    points, wins, *_ = run.explain(1)
    assert points.steps[0].startswith("Match 1: 1 for 1st of 2")
    assert wins.steps == ("Match 1: 1",)
