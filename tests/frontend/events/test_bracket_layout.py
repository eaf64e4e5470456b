from itertools import pairwise

import pytest

from frontend.pages.events.bracket_layout import SPACE_PX, arrange, height_of, middle_of
from tournaments.formats import plan
from tournaments.formats.facts import Entrant, Stage
from tournaments.formats.registry import format_of


def sections_of(settings, entrants):
    field = tuple(Entrant(seed, seed) for seed in range(1, entrants + 1))
    stage = Stage(plan.read_settings(settings), field)
    for section in format_of(stage).bracket(stage):
        columns = [[box for box in column.boxes if box.slots] for column in section.columns]
        if any(columns):
            yield [column for column in columns if column]


@pytest.mark.parametrize(
    "settings",
    [
        {"format": "single-elimination", "third_place": True},
        {"format": "single-elimination", "table_size": 4, "advance": 2},
        {"format": "single-elimination", "table_size": 5, "advance": 3},
        {"format": "double-elimination"},
    ],
)
def test_boxes_keep_their_order_and_never_overlap(settings):
    for entrants in (*range(2, 40), 65, 128):
        for columns in sections_of(settings, entrants):
            tops = arrange(columns)
            assert min(tops.values()) == 0
            for column in columns:
                for upper, lower in pairwise(column):
                    assert tops[lower.key] >= tops[upper.key] + height_of(upper) + SPACE_PX


def test_a_box_stands_midway_between_those_that_feed_it():
    (columns,) = sections_of({"format": "single-elimination"}, 128)
    tops = arrange(columns)
    middles = {box.key: tops[box.key] + middle_of(box) for column in columns for box in column}
    for box in (box for column in columns[1:] for box in column):
        assert 2 * middles[box.key] == sum(middles[slot.source] for slot in box.slots)
