from fractions import Fraction
from itertools import product

import pytest

from tournaments.formats.points import place_points
from tournaments.formats.seating import table_sizes
from tournaments.formats.wording import spell
from tournaments.language import figure, ordinal


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ((1, 2), (1, 0)),
        ((1, 1), (Fraction(1, 2), Fraction(1, 2))),
        ((4, 2, 1, 3), (0, Fraction(2, 3), 1, Fraction(1, 3))),
        ((1, 2, 2, 4), (1, Fraction(1, 2), Fraction(1, 2), 0)),
        ((1, 1, 2), (Fraction(3, 4), Fraction(3, 4), 0)),
        ((None, 1), (0, 1)),
        ((2, None, 1, None), (Fraction(2, 3), 0, 1, 0)),
        ((None, None), (0, 0)),
    ],
)
def test_points_by_place(places, points):
    assert place_points(places) == points


def test_a_seat_expects_half_a_point_at_any_table_whatever_the_ties():
    for size in range(2, 6):
        for places in product(range(1, size + 1), repeat=size):
            assert sum(place_points(places)) == Fraction(size, 2)


def test_winners_share_the_one_point_when_the_winner_takes_all():
    assert place_points((1, 3, 1, 4), "winner") == (Fraction(1, 2), 0, Fraction(1, 2), 0)


def test_uneven_fields_get_smaller_tables():
    assert table_sizes(11, 4) == [4, 4, 3]
    assert table_sizes(9, 4) == [3, 3, 3]
    assert table_sizes(6, 5) == [3, 3]


def test_a_name_is_never_read_as_a_mention():
    assert spell("{1} beat {2}", {1: "{2}", 2: r"\1"}) == r"{2} beat \1"


def test_figures_and_ordinals():
    assert [figure(value) for value in (0, 10, Fraction(5, 2), Fraction(5, 3))] == [
        "0",
        "10",
        "2.5",
        "1.67",
    ]
    assert [ordinal(place) for place in (1, 12, 23, 111)] == ["1st", "12th", "23rd", "111th"]
