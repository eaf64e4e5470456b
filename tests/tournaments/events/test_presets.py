from dataclasses import replace

import pytest

from games.registry import all_games, get_game
from tests.tournaments.events.cup import KNOCKOUT, MINUTE_MS, SWISS, terms
from tournaments.core import clock
from tournaments.events.settings.checks import settle_terms
from tournaments.events.settings.durations import expected_ms, longest_ms
from tournaments.events.settings.presets import PRESETS
from tournaments.events.settings.sample_draws import draw_sample
from tournaments.formats.plan import read_plan

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

PROMISED_MINUTES = {"club-night": 120, "classroom": 45, "championship": 360, "arena": 60}


def preset(key, game):
    return settle_terms(PRESETS[key].terms(get_game(game)))


@pytest.mark.parametrize("game", [game.key for game in all_games()])
def test_every_preset_fills_and_fits_the_time_that_it_promises(game):
    for key in PRESETS:
        promised_ms = PROMISED_MINUTES[key] * MINUTE_MS
        for entrants in (12, 30, 200):
            assert promised_ms * 0.4 < expected_ms(preset(key, game), entrants) <= promised_ms, key
    assert longest_ms(preset("classroom", game), 30) <= 45 * MINUTE_MS


def test_the_championship_is_on_a_saturday_and_gives_a_stopwatch_nothing():
    championship = preset("championship", "hummingbirds")
    assert championship.options["variant"] == "open-clock"
    assert f"{championship.starts_at:%A %H:%M}" == "Saturday 10:00"
    assert 1 <= (championship.starts_at - clock.now()).days <= 9
    assert preset("club-night", "hummingbirds").options["variant"] == "open-clock"


@pytest.mark.parametrize(
    ("changes", "minutes"),
    [
        ({}, 4 * 10 + 3 * 2),
        ({"round_every_s": 1800}, 3 * 30 + 10),
        ({"round_every_s": 300}, 4 * 10 + 3 * 2),
        ({"round_cap_s": 300}, 4 * 6 + 3 * 2),
    ],
    ids=["breaks", "fixed times", "fixed times that are overrun", "capped"],
)
def test_the_length_of_two_swiss_rounds_and_a_knockout_of_four(changes, minutes):
    given = settle_terms(terms(SWISS | {"qualify": 4}, KNOCKOUT, break_s=120))
    assert expected_ms(replace(given, **changes), 16, 10 * MINUTE_MS) == minutes * MINUTE_MS


@pytest.mark.parametrize(
    ("stage", "entrants", "drawn", "rounds"),
    [
        (SWISS, 23, 23, 2),
        ({"format": "swiss", "rounds": 100}, 10_000, 256, 1),
        ({"format": "round-robin"}, 10_000, 100, 1),
        ({"format": "arena", "minutes": 1440}, 8, 8, 1),
    ],
)
def test_a_sample_is_bounded(stage, entrants, drawn, rounds):
    sample = draw_sample(read_plan([stage], 2), entrants, "seed")
    (played,) = sample.stages
    seated = {side for table in played.tables for side in table.sides}
    assert (sample.entrants, len(seated), played.rounds_drawn) == (drawn, drawn, rounds)
    assert sample.is_complete == (rounds > 1)
