"""Every format, in fields of 0 to 70, with people leaving, tying and being corrected."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest

from tests.tournaments.formats.driving import Run, new_stage
from tournaments.formats.contract import Tier
from tournaments.formats.facts import Entrant, Result, Status
from tournaments.formats.figures import Figures
from tournaments.formats.plan import final_ranks, qualifiers
from tournaments.formats.points import rank_places
from tournaments.formats.registry import FORMATS
from tournaments.formats.score_lines import Kind
from tournaments.formats.wording import spell

MAX_TURNS = 600


def draw_settings(kind, entrants, lots):
    size = lots.choice([2, 2, 3, 4, 5])
    series = lots.choice([1, 1, 1, 2, 3])
    return {
        "swiss": {"table_size": size, "rounds": lots.randint(1, 4), "series": series},
        "round-robin": {
            "table_size": size,
            "groups": max(1, entrants // lots.choice([3, 4, 5])),
            "cycles": lots.choice([1, 1, 2]),
            "scoring": lots.choice(["places", "winner"]),
        },
        "single-elimination": {
            "table_size": size,
            "advance": lots.randint(1, size - 1),
            "third_place": size == 2 and lots.random() < 0.5,
            "series": series,
        },
        "double-elimination": {"final_reset": lots.random() < 0.7},
        "arena": {"table_size": size, "minutes": 5, "streaks": lots.random() < 0.7},
    }[kind]


class Evening(Run):
    """Checks every step on the way, while everything that can go wrong does."""

    def apply(self, step):
        for table in step.draw.tables if step.draw else ():
            assert table.reasons
            assert 1 <= len(table.sides) <= self.stage.settings.table_size
            assert table.is_bye or table.advance < len(table.sides)
            if self.format.key != "round-robin":
                assert all(self.stage.by_id[side].present for side in table.sides)
        super().apply(step)
        tables = self.stage.tables
        assert len({table.key for table in tables}) == len(tables)
        playing = Counter(side for table in self.running() for side in table.sides)
        in_round = Counter((table.round, side) for table in tables for side in table.sides)
        assert max([1, *playing.values(), *in_round.values()]) == 1

    def endure(self, lots):
        # Each mishap costs a turn, so a large field gets about as many as a small one.
        scale = 10 / max(10, len(self.stage.entrants))
        trouble = scale * lots.choice([0, 0.05, 0.1, 0.25])
        for _ in range(MAX_TURNS):
            step = self.advance()
            if step.over:
                assert not list(self.running())
                return
            assert step.waits
            assert list(self.running()) or step.wake_ms > self.now_ms
            self.now_ms += 45_000
            ending = [table for table in self.running() if lots.random() > scale**2 / 5]
            self.settle({table.key: self.result(table, lots, trouble) for table in ending})
            self.come_and_go(lots, trouble)
            if lots.random() < 3 * trouble:
                self.correct(lots, trouble)
        pytest.fail("The stage did not end.")

    def result(self, table, lots, trouble):
        if lots.random() < trouble / 3:
            return Result(void=True)
        scores = [
            lots.randint(0, 3 + len(self.stage.entrants) // 5) for _ in table.matches[-1].sides
        ]
        places = rank_places([None if lots.random() < trouble else -score for score in scores])
        return Result(places, tuple(scores))

    def come_and_go(self, lots, trouble):
        for entrant in self.stage.entrants:
            if lots.random() < (trouble / 3 if entrant.present else 0.3):
                status = lots.choice(list(Status))
                self.change(entrant.id, status=status, penalty=Fraction(lots.randint(0, 1), 3))
        if lots.random() < trouble and self.format.admits(self.stage, self.now_ms):
            self.enter(5000 + len(self.stage.entrants))

    def correct(self, lots, trouble):
        ended = [t for t in self.stage.tables if t.matches and t.matches[-1].result]
        if ended:
            before, table = self.stage, lots.choice(ended)
            self.settle({table.key: self.result(table, lots, trouble)})
            if lots.random() < 0.5:
                self.retract(self.format.outdated(before, self.stage))


def check_shown_figures(rows):
    """As rounded for the page, they alone give every rank."""
    figures = Figures(rows)

    def shown(row, per_table):
        values = row.per_table if per_table else row.figures
        numbers = (-figures.of(row).number(key, value, per_table) for key, value in values)
        return (row.tier, row.group_rank if per_table else 0, *numbers)

    for above, below in pairwise(rows):
        merits = [shown(row, per_table=bool(row.group)) for row in (above, below)]
        assert merits[0] == merits[1] if above.rank == below.rank else merits[0] < merits[1]


def endure(kind, entrants, seed):
    lots = Random(f"{kind} {entrants} {seed}")
    stage = new_stage(kind, 0, **draw_settings(kind, entrants, lots))
    ids = lots.sample(range(1000), entrants)
    evening = Evening(replace(stage, entrants=tuple(map(Entrant, ids, range(entrants, 0, -1)))))
    evening.endure(lots)
    stage, chosen = evening.stage, evening.format

    rows = chosen.standings(stage)
    assert sorted(row.entrant for row in rows) == sorted(stage.by_id)
    for position, row in enumerate(rows, 1):
        assert row.rank == 1 + sum(other.rank < row.rank for other in rows) <= position
        earned = sum(line.points for line in row.lines)
        assert row.points == earned - stage.by_id[row.entrant].penalty
        assert not any(line.points for line in row.lines if line.kind is Kind.FORFEIT)
    barred = [stage.by_id[row.entrant].status is Status.DISQUALIFIED for row in rows]
    assert barred == sorted(barred)
    if "scoring" in chosen.fields:
        check_shown_figures(rows)
        shuffled = replace(stage, entrants=stage.entrants[::-1])
        if chosen.has_rounds:
            shuffled = replace(shuffled, tables=stage.tables[::-1])
        assert chosen.standings(shuffled) == rows
    assert [(r.entrant, r.rank) for r in final_ranks([stage])] == [
        (r.entrant, r.rank) for r in rows
    ]
    if (planned := chosen.planned_rounds(stage)) is not None:
        assert stage.rounds_drawn <= planned

    names = dict.fromkeys(stage.by_id, "Ana")
    sentences = [reason.text for table in stage.tables for reason in table.reasons]
    for row in lots.sample(rows, min(1, len(rows))):
        workings = evening.explain(row.entrant)
        assert workings[-1].value == row.rank
        sentences += [step for working in workings for step in working.steps]
    assert not any("{" in text or "former" in text for text in (spell(s, names) for s in sentences))

    boxes = [box for part in chosen.bracket(stage) for col in part.columns for box in col.boxes]
    if boxes:
        shown = {box.key: {slot.entrant for slot in box.slots} for box in boxes if box.slots}
        assert shown == {table.key: set(table.sides) for table in stage.tables}


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("field", ["small", "large"])
def test_the_event_ends_nobody_sits_twice_and_everyone_is_ranked(kind, field):
    # Large fields are slow, so the formats share those sizes out between them.
    large = range(22 + list(FORMATS).index(kind) % 4, 71, 4)
    for entrants in range(22) if field == "small" else large:
        endure(kind, entrants, seed=0)


@pytest.mark.parametrize("first", FORMATS)
def test_stages_in_sequence_end_and_rank_everyone_by_how_far_they_came(first):
    for entrants in (0, 1, 2, 5, 9, 14, 23):
        lots = Random(f"{first} {entrants}")
        field, stages = new_stage(first, entrants).entrants, []
        later = lots.choices(list(FORMATS), k=2)
        for kind, cut in zip((first, *later), ({"qualify": 8}, {"qualify": 4}, {}), strict=True):
            stage = new_stage(kind, 0, **draw_settings(kind, len(field), lots), **cut)
            evening = Evening(replace(stage, entrants=field))
            evening.endure(lots)
            stages.append(evening.stage)
            if cut:
                field = qualifiers(evening.stage)
                played = {s for s, row in evening.rows().items() if row.tier is Tier.PLAYED}
                here = {e.id for e in evening.stage.entrants if e.present} & played
                away = {e.id for e in evening.stage.entrants if e.status is Status.AWAY} & played
                through = {e.id for e in field}
                assert through <= here | (away if kind == "arena" else set())
                assert len(field) == min(cut["qualify"], len(here | through))

        rows = final_ranks(stages)
        last = {e.id: (number, e) for number, s in enumerate(stages) for e in s.entrants}
        assert sorted(row.entrant for row in rows) == sorted(last)
        for row in rows:
            is_barred = last[row.entrant][1].status is Status.DISQUALIFIED
            assert (row.tier is Tier.DISQUALIFIED) == is_barred
        merits = [(row.tier, -last[row.entrant][0]) for row in rows]
        assert merits == sorted(merits)
        assert all(row.rank == 1 + sum(other.rank < row.rank for other in rows) for row in rows)


@pytest.mark.parametrize("kind", ["single-elimination", "double-elimination"])
def test_small_brackets_survive_many_corrections(kind):
    for seed in range(1, 80):
        endure(kind, 3 + seed % 7, seed)


@pytest.mark.parametrize("kind", FORMATS)
def test_the_order_in_which_entrants_are_stored_changes_nothing(kind):
    run = Run.start(kind, 13)
    run.favourites_win()
    run.settle({t.key: Result((1, 2)) for t in run.running()})
    turned = replace(run.stage, entrants=run.stage.entrants[::-1])
    step = run.format.step(run.stage, 60_000)
    assert step.draw
    assert run.format.step(turned, 60_000) == step
    assert run.format.standings(turned) == run.format.standings(run.stage)
