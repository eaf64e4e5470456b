"""Who goes on in a bracket when someone leaves, and what their coming back outdates."""

from dataclasses import replace
from random import Random

import pytest

from tests.tournaments.formats.driving import Run, new_stage
from tests.tournaments.formats.test_brackets import DOUBLE, SINGLE, boxes
from tournaments.formats.contract import Tier
from tournaments.formats.facts import Result, Status
from tournaments.formats.points import rank_places

GONE = [Status.AWAY, Status.WITHDRAWN, Status.DISQUALIFIED]


def to_the_break(run):
    """The favourites win, and the next round is not drawn yet."""
    run.settle({t.key: Result(rank_places(t.matches[-1].sides)) for t in run.running()})
    return run


def outdated_by(run, entrant, status):
    before = run.stage
    run.change(entrant, status=status)
    return run.format.outdated(before, run.stage)


def slots(run, key):
    return {s.entrant: (s.place, s.advanced, s.moved_up) for s in boxes(run)[key].slots}


def test_the_next_best_advances_when_a_series_leader_is_disqualified():
    run = Run.start(SINGLE, 8, table_size=4, advance=2, series=2)
    run.record("r1-t1", {1: 1, 4: 2, 5: 3, 8: 4})
    run.change(1, status=Status.DISQUALIFIED)
    run.advance()
    run.record("r1-t1", {4: 1, 5: 2, 8: 3})
    run.favourites_win()
    run.favourites_win()
    assert run.seated() == [[2, 3, 4, 5]]
    assert [place for place, *_ in slots(run, "r1-t1").values()] == [4, 1, 2, 3]
    assert not any(match.playoff for match in run.table("r1-t1").matches)


@pytest.mark.parametrize("kind", [SINGLE, DOUBLE])
@pytest.mark.parametrize("series", [2, 3, 5])
def test_the_disqualified_hold_no_series_open_and_it_resumes_if_that_is_revoked(kind, series):
    run = Run.start(kind, 4, series=series)
    key = run.table_of(1).key
    run.record(key, {1: 1, 4: 2})
    run.change(1, status=Status.DISQUALIFIED)
    run.advance()
    assert slots(run, key) == {1: (2, False, False), 4: (1, True, False)}
    assert outdated_by(run, 1, Status.PRESENT) == ()
    run.advance()
    assert [1, 4] in run.seated()


def test_the_disqualified_are_left_out_of_a_play_off():
    run = Run.start(SINGLE, 8, table_size=4, advance=2)
    run.record("r1-t1", {1: 1, 4: 1, 5: 1, 8: 4})
    run.change(1, status=Status.DISQUALIFIED)
    run.favourites_win()
    assert run.seated() == [[2, 3, 4, 5]]
    assert len(run.table("r1-t1").matches) == 1


@pytest.mark.parametrize("status", GONE)
@pytest.mark.parametrize("third_place", [False, True])
def test_a_finalists_place_goes_to_whom_they_beat_until_they_are_back(status, third_place):
    run = to_the_break(Run.start(SINGLE, 4, third_place=third_place))
    assert outdated_by(run, 1, status) == ()
    run.advance()
    assert run.seated() == [[2, 4]]
    assert slots(run, "r1-t1") == {1: (1, False, False), 4: (2, True, True)}
    assert any("It goes to {4}" in reason.text for reason in run.table("final").reasons)

    outdated = outdated_by(run, 1, Status.PRESENT)
    assert outdated == (("final", "third") if third_place else ("final",))
    run.advance()
    assert run.seated() == [[2, 4]]
    run.retract(outdated)
    run.advance()
    assert run.seated() == ([[1, 2], [3, 4]] if third_place else [[1, 2]])


@pytest.mark.parametrize(("third_place", "rank"), [(False, 3), (True, 4)])
def test_whoever_gives_up_their_place_takes_nobodys_rank(third_place, rank):
    run = to_the_break(Run.start(SINGLE, 4, third_place=third_place))
    run.change(1, status=Status.WITHDRAWN)
    run.advance()
    assert run.play_out().ranks() == {2: 1, 4: 2, 3: 3, 1: rank}
    note = "Withdrawn · Winner of Semi-final 1, but their place went to someone else"
    assert run.rows()[1].note == note


@pytest.mark.parametrize("status", GONE)
def test_leaving_after_the_draw_outdates_nothing(status):
    run = Run.start(SINGLE, 8, table_size=4, advance=2)
    run.favourites_win()
    shown = slots(run, "r1-t1")
    assert outdated_by(run, 1, status) == ()
    assert outdated_by(run, 5, status) == ()
    assert slots(run, "r1-t1") == shown
    assert outdated_by(run, 1, Status.PRESENT) == ()


def test_only_the_place_that_was_given_up_changes_hands():
    run = to_the_break(Run.start(SINGLE, 16, table_size=4, advance=2))
    usual = Run(run.stage)
    usual.advance()
    run.change(1, status=Status.WITHDRAWN)
    run.advance()
    assert run.seated() == sorted(sorted(9 if s == 1 else s for s in t) for t in usual.seated())
    assert outdated_by(run, 1, Status.PRESENT) == (run.table_of(9).key,)


def test_two_who_are_level_play_off_for_a_place_that_was_given_up():
    run = Run.start(SINGLE, 8, table_size=4, advance=2)
    run.record("r1-t1", {1: 1, 4: 2, 5: 3, 8: 3})
    run.change(1, status=Status.WITHDRAWN)
    run.favourites_win()
    assert run.seated() == [[5, 8]]
    run.finish(8, 5)
    assert run.seated() == [[2, 3, 4, 8]]
    run.change(5, status=Status.WITHDRAWN)
    run.change(1, status=Status.PRESENT)
    assert [place for place, *_ in slots(run, "r1-t1").values()] == [1, 2, 4, 3]


def test_nobody_moves_up_from_a_forfeit():
    run = Run.start(SINGLE, 4)
    run.finish(1)
    run.change(1, status=Status.WITHDRAWN)
    run.change(4, status=Status.PRESENT)
    assert run.finish(2, 3).over
    assert [slot.entrant for slot in boxes(run)["final"].missing] == [1]
    assert outdated_by(run, 1, Status.PRESENT) == ("final",)


def test_all_go_on_from_a_table_that_has_no_more_sides_than_places():
    run = Run(new_stage(SINGLE, 8, table_size=4, advance=2))
    for entrant in (1, 4):
        run.change(entrant, status=Status.WITHDRAWN)
    run.advance()
    run.favourites_win()
    assert run.seated() == [[2, 3, 5, 8]]


def test_coming_back_outdates_what_was_left_undrawn_for_want_of_them():
    run = to_the_break(Run.start(SINGLE, 8))
    for entrant in (1, 4, 5, 8):
        run.change(entrant, status=Status.WITHDRAWN)
    run.advance()
    assert run.play_out().drawn(3) == [[2]]
    assert outdated_by(run, 8, Status.PRESENT) == ("final",)


def test_a_seed_who_is_back_outdates_their_first_table_and_any_that_was_swapped_with_it():
    run = Run(new_stage(SINGLE, 8))
    run.change(1, status=Status.WITHDRAWN)
    bye, second, *rest = run.format.step(run.stage, 0).draw.tables
    swapped = (replace(bye, sides=(5,)), replace(second, sides=(4, 8)), *rest)
    run = Run(replace(run.stage, tables=swapped))
    assert outdated_by(run, 1, Status.PRESENT) == (bye.key, second.key)


def test_another_field_outdates_every_table():
    run = Run.start(SINGLE, 4)
    before = run.stage
    run.enter(5)
    assert run.format.outdated(before, run.stage) == ("r1-t1", "r1-t2")


def test_a_loser_in_the_upper_bracket_keeps_their_second_chance_and_the_lower_moves_up():
    run = to_the_break(Run.start(DOUBLE, 4))
    run.change(1, status=Status.WITHDRAWN)
    run.advance()
    assert run.drawn(2) == [[2], [3, 4]]
    to_the_break(run).change(3, status=Status.WITHDRAWN)
    run.advance()
    assert run.seated() == [[2, 4]]


def test_someone_who_withdraws_is_still_shown_where_they_would_have_dropped():
    run = to_the_break(Run.start(DOUBLE, 4))
    run.change(4, status=Status.WITHDRAWN)
    run.advance()
    lower = boxes(run)["l1-t1"]
    assert [[slot.entrant for slot in part] for part in (lower.slots, lower.missing)] == [[3], [4]]


def test_someone_with_only_byes_who_never_came_is_not_the_champion():
    run = Run.start(SINGLE, 3)
    run.record(run.table_of(2).key, {})
    assert run.advance().over
    assert {row.tier for row in run.rows().values()} == {Tier.NEVER_PLAYED}


def test_a_rank_that_the_seed_decided_says_so():
    run = Run.start(SINGLE, 2)
    for _ in range(3):
        run.record("final", {1: 1, 2: 1})
        run.advance()
    assert run.rows()[1].note == "Winner of Final, by seed after tied play-offs"


def random_bracket(lots):
    entrants, series = lots.randint(2, 14), lots.choice([1, 1, 2, 3])
    if lots.random() < 0.3:
        return Run.start(DOUBLE, entrants, series=series, final_reset=lots.random() < 0.7)
    size = lots.choice([2, 2, 3, 4, 5])
    more = {"advance": lots.randint(1, size - 1), "third_place": size == 2 and lots.random() < 0.5}
    return Run.start(SINGLE, entrants, table_size=size, series=series, **more)


def still_to_be_seated(run):
    return {slot.entrant for box in boxes(run).values() if not box.drawn for slot in box.slots}


def check_that_redrawing_leaves_nothing_wrong(run):
    """A fresh draw of the last round would seat the same people, and nobody who is left out."""
    last = [table for table in run.stage.tables if table.round == run.stage.rounds_drawn]
    seated = {side for table in last for side in table.sides}
    if all(run.stage.by_id[side].present for side in seated):
        fresh = Run(run.stage)
        fresh.retract([table.key for table in last])
        due = boxes(fresh)
        assert seated <= still_to_be_seated(fresh)
        again = {slot.entrant for table in last for slot in due[table.key].slots}
        assert again <= seated | still_to_be_seated(run)


def check_ranks(run):
    notes = {}
    for row in run.rows().values():
        assert notes.setdefault(row.note, row.rank) == row.rank


@pytest.mark.parametrize("seeds", [range(15), pytest.param(range(15, 700), marks=pytest.mark.slow)])
def test_after_any_change_and_its_redraw_the_bracket_is_as_a_fresh_draw(seeds):
    for seed in seeds:
        lots = Random(seed)
        run = random_bracket(lots)
        while running := list(run.running()):
            sides = (table := lots.choice(running)).matches[-1].sides
            came = [side for side in sides if run.stage.by_id[side].present]
            run.record(table.key, {side: lots.randint(1, 2 * len(sides)) for side in came})
            for _ in range(lots.choice([0, 0, 1, 2])):
                entrant = lots.choice(run.stage.entrants)
                status = lots.choice(GONE) if entrant.present else Status.PRESENT
                run.retract(outdated_by(run, entrant.id, status))
                check_that_redrawing_leaves_nothing_wrong(run)
                check_ranks(run)
            run.advance()
        assert run.advance().over


def test_a_beaten_finalist_who_is_champion_is_told_why():
    run = Run.start(SINGLE, 4).play_out()
    run.change(1, status=Status.DISQUALIFIED)
    assert run.ranks()[2] == 1
    assert run.rows()[2].note == "Loser of Final, but moved up to a place that became free"
    (rank,) = run.explain(2)
    assert rank.steps[-1] == "{1} got further, but the disqualified rank last."


def test_the_unbeaten_finalist_wins_a_double_elimination_that_is_finished_early():
    run = Run.start(DOUBLE, 4)
    for _ in range(3):
        run.favourites_win()
    assert run.ranks() == {1: 1, 2: 1, 3: 3, 4: 4}
    run.stage = run.stage.as_ended()
    assert run.ranks() == {1: 1, 2: 2, 3: 3, 4: 4}
    assert run.rows()[2].note == "Through to Grand final · 1 defeat"
