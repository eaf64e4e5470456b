from dataclasses import replace
from fractions import Fraction

import pytest

from tests.tournaments.formats.driving import Run, new_stage
from tests.tournaments.formats.test_tiebreaks import played
from tournaments.formats.contract import Tier
from tournaments.formats.facts import Status
from tournaments.formats.figures import Figures
from tournaments.formats.plan import as_json, qualifiers, read_settings
from tournaments.formats.report import report


def play_round(run, upsets=(), draws=()):
    """The lower number wins, but for these pairs."""
    for table in list(run.running()):
        low, high = sorted(table.sides)
        is_upset, is_drawn = (high, low) in upsets, (low, high) in draws
        run.record(table.key, {low: 1 + is_upset, high: 1 if is_upset or is_drawn else 2})


def six_with_a_leaver(status=Status.WITHDRAWN, **settings):
    run = Run.start("round-robin", 6, **settings)
    play_round(run, upsets=[(6, 1)])
    run.change(6, status=status)
    while not run.advance().over:
        play_round(run, draws=[(1, 3)])
    return run


def test_a_round_off_pays_nothing_so_leaving_before_it_costs_nothing():
    run = Run.start("round-robin", 3)
    for _ in range(2):
        play_round(run, draws=[(1, 2), (1, 3)])
        if run.stage.rounds_drawn == 2:
            run.change(2, status=Status.WITHDRAWN)
        run.advance()
    play_round(run, draws=[(1, 3)])
    assert run.advance().over
    assert list(run.points().items()) == [(2, 1.5), (1, 1), (3, 0.5)]


@pytest.mark.parametrize(
    ("status", "tier"),
    [
        (Status.WITHDRAWN, Tier.STRUCK_OUT),
        (Status.AWAY, Tier.STRUCK_OUT),
        (Status.DISQUALIFIED, Tier.DISQUALIFIED),
    ],
)
def test_whoever_left_with_under_half_played_is_struck_from_the_results(status, tier):
    run = six_with_a_leaver(status)
    assert list(run.points().items()) == [(1, 3.5), (2, 3), (3, 2.5), (4, 1), (5, 0), (6, 0)]
    assert (run.ranks()[6], run.rows()[6].tier) == (6, tier)


def test_the_organizer_can_keep_their_results():
    run = six_with_a_leaver(strike_leavers=False)
    assert list(run.points().items())[:2] == [(2, 4), (1, 3.5)]
    assert run.rows()[6].tier is Tier.PLAYED


def test_settings_stored_before_there_was_a_choice_still_load():
    stored = as_json(read_settings({"format": "round-robin"}))
    del stored["strike_leavers"]
    assert read_settings(stored).strike_leavers


@pytest.mark.parametrize("leaver", range(1, 6))
def test_exactly_half_is_enough_wherever_the_round_off_falls(leaver):
    run, tiers = Run.start("round-robin", 5), {}
    while not run.advance().over:
        play_round(run)
        gone = Run(run.stage)
        gone.change(leaver, status=Status.WITHDRAWN)
        tables = sum(leaver in table.sides and not table.is_bye for table in run.stage.tables)
        tiers[tables] = gone.rows()[leaver].tier
    assert [tiers[1], tiers[2]] == [Tier.STRUCK_OUT, Tier.PLAYED]


def test_someone_who_missed_a_table_is_struck_only_once_half_is_out_of_reach():
    run, tiers = Run.start("round-robin", 6), []
    play_round(run)
    run.change(6, status=Status.AWAY)
    while not run.advance().over:
        play_round(run)
        tiers.append(run.rows()[6].tier)
    assert tiers == [Tier.PLAYED] * 2 + [Tier.STRUCK_OUT] * 2


@pytest.mark.parametrize(
    ("rounds_away", "plays", "tier"),
    [(4, False, Tier.STRUCK_OUT), (3, False, Tier.STRUCK_OUT), (3, True, Tier.PLAYED)],
)
def test_it_takes_a_table_and_not_only_a_word_to_come_back(rounds_away, plays, tier):
    run = Run.start("round-robin", 6)
    play_round(run, upsets=[(6, 1)])
    run.change(6, status=Status.AWAY)
    for _ in range(rounds_away):
        run.advance()
        play_round(run, draws=[(1, 3)])
    run.change(6, status=Status.PRESENT)
    if not run.advance().over:
        assert run.rows()[6].tier is Tier.PLAYED
        play_round(run)
        if not plays:
            run.record(run.table_of(6).key, {min(run.table_of(6).sides): 1})
            run.change(6, status=Status.PRESENT)
    assert (run.rows()[6].tier, run.ranks()[2 if plays else 1]) == (tier, 1)


def test_an_odd_field_is_cautioned_that_a_shorter_schedule_gives_some_a_table_more():
    run = Run(new_stage("round-robin", 5, rounds=3))
    assert "A Swiss is fairer" in run.format.cautions(run.stage.settings, 5)[-1]
    assert len(run.format.cautions(run.stage.settings, 6)) == 1


def test_a_larger_table_is_scored_as_if_the_leaver_had_not_sat_at_it():
    first = {4: (1, 30), 1: (2, 6), 2: (3, 3), 3: (4, 0)}
    later = {4: None, 1: 1, 2: 2, 3: 3}
    run = played("round-robin", 4, [[first], [later], [later]], table_size=4, rounds=3)
    run.change(4, status=Status.AWAY)
    assert run.points() == {1: 3, 2: 1.5, 3: 0, 4: 0}
    assert [row.lines[0].score_share for row in run.rows().values()] == [2, 1, 0, 0]


def test_nobody_is_struck_from_a_schedule_of_pairs_that_is_cut_short():
    run = six_with_a_leaver(rounds=3)
    assert (run.points()[6], run.rows()[6].tier) == (1, Tier.PLAYED)


def two_groups(tiebreaks):
    """1 wins Group A narrowly, and 2 wins Group B by far."""
    tables = [{1: (1, 6), 4: (2, 5)}, {2: (1, 9), 3: (2, 1)}]
    return played("round-robin", 4, [tables], groups=2, tiebreaks=tiebreaks)


def test_the_organizers_tie_breaks_hold_between_groups():
    run = two_groups(["head-to-head", "score-share"])
    assert run.ranks() == {2: 1, 1: 2, 4: 3, 3: 4}
    assert run.explain(1)[-1].steps[-2:] == (
        "Behind {2} on Share of table score per table, 1.09 to 1.8.",
        "Ahead of {4} on rank in the group, 1st to 2nd.",
    )
    assert two_groups(["wins"]).ranks() == {1: 1, 2: 1, 3: 3, 4: 3}


def test_a_larger_group_gains_nothing_from_its_size():
    rows = Run.start("round-robin", 7, groups=2, tiebreaks=["wins"]).play_out().rows()
    assert (rows[1].points, rows[2].points, rows[1].rank, rows[2].rank) == (2, 3, 1, 1)
    assert rows[3].per_table == (("points", Fraction(2, 3)), ("wins", Fraction(2, 3)))


def test_equal_records_in_a_group_share_a_rank_and_take_no_other_groups_place():
    run = Run.start("round-robin", 6, groups=2, qualify=4)
    while not run.advance().over:
        play_round(run, upsets=[(5, 1)])
    assert run.ranks() == {2: 1, 1: 2, 4: 2, 5: 2, 3: 5, 6: 6}
    assert {entrant.id for entrant in qualifiers(run.stage)} == {1, 2, 3, 4}


def test_the_next_of_the_same_group_moves_up():
    run = Run(new_stage("round-robin", 8, groups=2, qualify=4))
    run.advance()
    run.play_out()
    for leaver, through in ((1, {2, 3, 4, 5}), (2, {1, 3, 4, 6})):
        gone = Run(replace(run.stage))
        gone.change(leaver, status=Status.WITHDRAWN)
        assert {entrant.id for entrant in qualifiers(gone.stage)} == through


def test_a_leaver_stays_struck_while_the_others_play_on_at_their_table():
    run = Run.start("round-robin", 4, table_size=4, rounds=4)
    run.record(run.stage.tables[0].key, {side: side for side in range(1, 5)})
    run.change(1, status=Status.WITHDRAWN)
    tiers = [run.rows()[1].tier]
    run.advance()
    assert [*tiers, run.rows()[1].tier] == [Tier.STRUCK_OUT] * 2


def test_a_rehearsal_names_what_parts_those_on_the_same_points():
    ranked = report([two_groups(["score-share"]).stage]).standings
    assert ranked[0].details == "1st in Group B, Share of table score per table 1.8"


def test_those_who_share_a_rank_between_groups_show_the_same_figures():
    tables = [{1: (1, 9), 6: (2, 1)}, {2: (1, 6), 5: (2, 5)}, {3: (1, 6), 4: (2, 5)}]
    rows = played("round-robin", 6, [tables], groups=3).rows()
    figures = Figures(list(rows.values()))
    assert figures.of(rows[2]).deciders == figures.of(rows[3]).deciders != ()
