import json
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from tests.tournaments.formats.driving import Run, new_stage
from tournaments.formats.facts import Match, Result, Table
from tournaments.formats.figures import Figures
from tournaments.formats.settings import FIELDS
from tournaments.formats.tiebreaks import TIEBREAK_CLASSES

FIDE = Path(__file__).parents[4] / "shared/data/tiebreaks_fide.json"
FIDE_NAMES = {
    "buchholz": "buchholz",
    "buchholz-cut-1": "buchholz_cut1",
    "sonneborn-berger": "sonneborn_berger",
}


def played(kind, entrants, rounds, /, **settings):
    """A stage from rounds of {entrant: place} or {entrant: (place, score)} tables."""
    tables = []
    for number, drawn in enumerate(rounds, 1):
        for seats in drawn:
            pairs = [value if isinstance(value, tuple) else (value, 0) for value in seats.values()]
            match = Match(tuple(seats), result=Result(*zip(*pairs, strict=True)))
            matches = (match,) if len(seats) > 1 else ()
            tables.append(Table(f"t{len(tables)}", number, tuple(seats), matches=matches))
    return Run(replace(new_stage(kind, entrants, **settings), tables=tuple(tables)))


def from_crosstable(kind, players):
    rounds = [{} for _ in players[0]["rounds"]]
    excused = {}
    for row in players:
        me = row["player"]
        for number, (other, points, how) in enumerate(row["rounds"], 1):
            if how == "half_point_bye":
                excused[me] = frozenset({number})
            elif how != "absent":
                place = None if how == "forfeit_loss" else 1 if points else 2
                rounds[number - 1].setdefault(frozenset({me, other}), {})[me] = place
    run = played(kind, len(players), [r.values() for r in rounds], tiebreaks=list(FIDE_NAMES))
    for entrant, numbers in excused.items():
        run.change(entrant, excused=numbers)
    return run


@pytest.mark.skipif(not FIDE.exists(), reason="needs shared/data")
def test_all_54_fide_values():
    data, compared = json.loads(FIDE.read_text()), 0
    for kind, players in (("swiss", data["swiss"]), ("round-robin", data["round_robin"])):
        rows = from_crosstable(kind, players).rows()
        for player in players:
            row = rows[player["player"]]
            assert row.points == player["points"]
            for key, value in row.tiebreaks:
                if FIDE_NAMES[key] in player:
                    assert value == player[FIDE_NAMES[key]], (kind, player["player"], key)
                    compared += 1
    assert compared == 54


def test_unplayed_rounds_count_against_a_dummy_and_a_leaver_draws_the_rest():
    rounds = [[{1: 1, 2: 2}, {3: 1, 4: 2}], [{1: 1, 3: 2}, {2: 1}], [{2: 1, 3: None}, {1: 1}]]
    run = played("swiss", 4, rounds, tiebreaks=list(FIDE_NAMES))
    # Entrant 3 has 1 point: 4 counts as 0 + two draws, 1 as 3, and the forfeit as their own 1.
    assert dict(run.rows()[3].tiebreaks) == {
        "buchholz": 5,
        "buchholz-cut-1": 4,
        "sonneborn-berger": 1,
    }
    assert run.explain(3)[2].steps == (
        "Round 1: 1 (1 for {4} with absences as draws)",
        "Round 2: 3 (3 for {1})",
        "Round 3 is left out: 1",
    )


def test_a_larger_table_counts_the_mean_of_its_opponents():
    run = played("swiss", 5, [[{1: 1, 2: 2, 3: 3}, {4: 1, 5: 2}]], table_size=3)
    assert dict(run.rows()[3].tiebreaks)["buchholz"] == Fraction(3, 4)
    assert dict(run.rows()[1].tiebreaks)["sonneborn-berger"] == Fraction(1, 4)


LEVEL_PAIR = [[{1: (2, 9), 2: (1, 10)}, {3: 1, 4: 1}], [{1: (1, 10), 3: 2}, {2: 2, 4: (1, 10)}]]


@pytest.mark.parametrize(
    ("tiebreaks", "ranks"),
    [
        (["head-to-head", "score-share"], (3, 2)),
        (["score-share", "head-to-head"], (2, 3)),
        (["wins"], (2, 2)),
        ([], (2, 2)),
    ],
)
def test_the_organizers_order_decides(tiebreaks, ranks):
    found = played("swiss", 4, LEVEL_PAIR, tiebreaks=tiebreaks).ranks()
    assert (found[1], found[2]) == ranks


def test_head_to_head_waits_until_all_who_are_level_have_met():
    rounds = [[{1: 1, 2: 2}, {3: 1, 4: 2}], [{1: 2, 4: 1}, {2: 1, 3: 2}]]
    assert set(played("swiss", 4, rounds, tiebreaks=["head-to-head"]).ranks().values()) == {1}


def test_a_table_that_everyone_ties_is_not_a_win():
    rows = played("swiss", 4, LEVEL_PAIR, tiebreaks=["wins"]).rows()
    assert [rows[entrant].tiebreaks[0][1] for entrant in (3, 4)] == [0, 1]


def test_a_rank_is_explained_down_to_the_tie_break_that_decided_it():
    run = played("swiss", 4, LEVEL_PAIR, tiebreaks=["wins", "head-to-head"])
    run.change(3, penalty=Fraction(1, 4))
    points, *_, rank = run.explain(1)
    assert points.steps == (
        "Round 1: 0 for 2nd of 2 against {2}",
        "Round 2: 1 for 1st of 2 against {3}",
    )
    assert rank.steps == (
        "Behind {2} on Head-to-head, 0 to 1.",
        "Ahead of {3} on points, 1 to 0.25.",
    )
    assert run.explain(3)[0].steps[-1] == "Penalty: -0.25"


def test_every_tie_break_on_offer_has_a_class_and_no_other_key_computes_anything():
    assert list(FIELDS["tiebreaks"].choices) == list(TIEBREAK_CLASSES)
    run = played("swiss", 4, LEVEL_PAIR)
    stage = replace(run.stage, settings=replace(run.stage.settings, tiebreaks=("koya",)))
    with pytest.raises(KeyError, match="koya"):
        run.format.standings(stage)


def test_a_swiss_bye_is_a_win_and_a_round_off_is_not():
    for kind, wins in (("swiss", 1), ("round-robin", 0)):
        run = played(kind, 3, [[{1: 1, 2: 2}, {3: 1}]], tiebreaks=["wins", "score-share"])
        assert dict(run.rows()[3].tiebreaks) == {"wins": wins, "score-share": wins}


def test_an_absence_is_a_draw_for_opponents_unless_a_return_to_play_follows():
    rounds = [[{1: 1, 2: 2}, {3: 1, 4: 2}], [{1: 1, 3: 2}], [{1: 1}, {2: None, 3: 1}]]
    left = played("swiss", 4, rounds, tiebreaks=["buchholz"])
    rounds[2][1][2] = 2
    came_back = played("swiss", 4, rounds, tiebreaks=["buchholz"])
    assert left.rows()[1].tiebreaks[0][1] - came_back.rows()[1].tiebreaks[0][1] == 0.5


def test_someone_missing_from_a_larger_table_is_a_game_not_played():
    run = played("swiss", 3, [[{1: 1, 2: 2, 3: None}]], table_size=3, tiebreaks=["buchholz"])
    assert run.explain(1)[1].steps == (
        "Round 1: 0.75 (the mean of 0.5 for {2}, not played, so their own 1)",
    )


def test_rounding_never_hides_a_figure_that_decides():
    scores = [(1001, 1000), (1002, 1001), (3, 1)]
    tables = [{2 * n + 1: (1, a), 2 * n + 2: (2, b)} for n, (a, b) in enumerate(scores)]
    run = played("swiss", 6, [tables], tiebreaks=["score-share"])
    rows = run.format.standings(run.stage)
    for decimals in (2, 4):
        figures = Figures(rows, decimals)
        shown = [figures.of(row).text(*row.tiebreaks[0]) for row in rows[:3]]
        assert shown == ["1.5", "1.0005", "1.000499"]
        assert [figures.of(row).number(*row.tiebreaks[0]) for row in rows[:3]] == list(
            map(float, shown)
        )
    rank = run.explain(3)[-1]
    assert rank.steps[0] == "Behind {1} on Share of table score, 1.000499 to 1.0005."
