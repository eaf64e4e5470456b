"""The fixed values come from the documented formula, worked without `games.chance`."""

import statistics
from collections import Counter

import pytest

from games.bots import chance_for_bot
from games.chance import Chance

NECTAR = Chance("nectar")


@pytest.mark.parametrize(
    ("seed", "stream", "index", "sides", "value"),
    [
        ("nectar", "die/1", 0, 6, 0),
        ("nectar", "die/2", 0, 6, 3),
        ("nectar", "deck", 13, 14, 11),
        ("nectar", "wide", 0, 2**53, 8284052452479099),
        ("é", "die/1", 0, 1000, 259),
    ],
)
def test_a_draw_never_changes(seed, stream, index, sides, value):
    assert Chance(seed).draw(stream, index, sides) == value


def test_the_seed_hash_is_what_sha256sum_prints():
    assert NECTAR.seed_hash == "445ca6eb84d257e5297ec9ecd59b056a5db34530a509a561ca905621a678336a"


def test_a_shuffle_never_changes():
    assert "".join(NECTAR.stream("deck").shuffled("abcde")) == "dbaec"


def test_a_bot_gets_a_hash_of_the_seed_and_not_the_seed():
    expected = "d8ad83c767c30981e7dd10c57a8d2bff831357450fe7a4cc2368b039a6262c45"
    assert chance_for_bot(NECTAR, 1) == Chance(expected)
    assert chance_for_bot(NECTAR, 2) != Chance(expected)


def test_the_seed_stays_out_of_tracebacks():
    assert "nectar" not in repr(NECTAR)


def test_a_stream_gives_its_draws_in_order_whatever_other_streams_do():
    stream, other = NECTAR.stream("die/1"), NECTAR.stream("die/2")
    for index in range(5):
        other.below(6)
        assert stream.below(1000) == NECTAR.draw("die/1", index, 1000)


def test_picks_are_even():
    stream = NECTAR.stream("picks")
    counts = Counter(stream.pick("abcdef") for _ in range(6000))
    assert sorted(counts) == list("abcdef")
    assert all(900 < count < 1100 for count in counts.values())


def test_uniform_fills_its_range():
    stream = NECTAR.stream("uniform")
    values = [stream.uniform(2, 4) for _ in range(1000)]
    assert 2 <= min(values) < 2.02
    assert 3.98 < max(values) < 4


def test_normal_has_its_mean_and_deviation():
    stream = NECTAR.stream("normal")
    values = [stream.normal(10, 2) for _ in range(4000)]
    assert statistics.mean(values) == pytest.approx(10, abs=0.1)
    assert statistics.stdev(values) == pytest.approx(2, abs=0.1)
