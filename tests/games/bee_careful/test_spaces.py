"""From space 1, a roll of 1 reaches the wheel on 2; from 11 it reaches the cards on 12."""

from collections import Counter

import pytest

from games.bee_careful.pieces import Card
from games.bee_careful.table import Table
from games.contract import Silence
from tests.games.bee_careful.positions import GAME, Position, setup


def spin(face, text, **more):
    return Position(text, faces=[face], **more).move(1)


def draw(card, text, **more):
    return Position(text, card=card, **more).move(11)


@pytest.mark.parametrize(
    ("face", "after"),
    [
        (2, "2 house | 9"),
        (5, "5 house | 9"),
        (6, "2 1 | 9"),
        (7, "2 house | 9"),
        (10, "2 1 | 9"),
    ],
)
def test_faces_that_need_no_choice(face, after):
    position = spin(face, "1 house | 9")
    assert str(position) == after
    assert position.ask.seat == 2
    assert position.view["event"]["face"] == face


@pytest.mark.parametrize(
    ("face", "action", "after"),
    [
        (1, {"type": "swap", "seat": 2, "space": 12}, "20 12 | hive 30 2 house | 1"),
        (3, {"type": "retreat", "seat": 2, "space": 12}, "20 2 | hive 30 10 house | 1"),
        (3, {"type": "retreat", "seat": 3, "space": 1}, "20 2 | hive 30 12 house | 1"),
        (4, {"type": "penalty", "seat": 2, "space": 12}, "20 2 | hive 30 house house | 1"),
        (9, {"type": "block", "seat": 3}, "20 2 | hive 30 12 house | 1 +skip"),
    ],
)
def test_faces_with_a_target_trigger_nothing_further(face, action, after):
    position = spin(face, "20 1 | hive 30 12 house | 1").act(action)
    assert str(position) == after
    assert position.ask.seat == 2
    assert not {"spun", "drew"} & set(position.kinds)


@pytest.mark.parametrize(
    ("face", "targets"),
    [
        (1, [(3, 9), (3, 5), (2, 30)]),
        (3, [(3, 9), (3, 5), (2, 30)]),
        (4, [(3, 5), (2, 30)]),
        (9, [(3, None), (2, None), (4, None)]),
    ],
)
def test_targets_are_opposing_bees_on_the_track_with_the_leader_as_default(face, targets):
    position = spin(face, "1 | 30 30 30 house | hive 9 5 house | house")
    assert [(action["seat"], action.get("space")) for action in position.legal] == targets
    assert position.lapse().told[0]["seat"] == 3


def test_a_swap_is_compulsory_even_when_it_loses_ground():
    position = Position("29 | 3", faces=[1]).move(29)
    assert position.ask.silence is Silence.FORCED
    assert str(position.lapse()) == "3 | 30"


@pytest.mark.parametrize("face", [1, 3, 4, 6])
def test_with_no_target_the_effect_lapses(face):
    position = spin(face, "1 | hive house")
    assert str(position) == "2 | hive house"
    assert position.kinds == ["moved", "spun", "fizzled", "rolled"]


def test_a_boost_can_win_the_match():
    assert Position("hive 29 | 1", faces=[5]).move(29).over


def test_a_double_move_is_with_any_bee_and_stops_at_three_rolls():
    position = Position("1 1 1 | house", faces=[8, 8, 8])
    assert position.move(1).ask.seat == 1
    assert [move["from"] for move in position.legal] == [2, 1]
    assert position.move(1).ask.seat == 1
    assert position.move(1).kinds == ["moved", "spun", "fizzled", "rolled"]
    assert (position.ask.seat, position.view["turns"]) == (2, 2)


@pytest.mark.parametrize(
    ("card", "after"),
    [
        ("gentrification", "9 | 1"),
        ("construction", "10 | 1"),
        ("heat_wave", "12 +skip | 1"),
        ("rainy_day", "12 +skip | 1"),
        ("traffic_jam", "12 +jam | 1"),
        ("noise", "12 +noise | 1"),
    ],
)
def test_cards_that_need_no_choice(card, after):
    position = draw(card, "11 | 1")
    assert str(position) == after
    assert position.view["event"] == {"seat": 1, "card": card}
    assert "spun" not in position.kinds


def test_going_back_stops_at_space_one():
    assert str(spin(3, "1 | 2").lapse()) == "2 | 1"


def test_pesticides_take_a_track_bee_of_the_owners_choice_by_default_the_last():
    text = "hive 20 11 3 house | 1"
    assert [action["space"] for action in draw("pesticides", text).legal] == [3, 12, 20]
    assert str(draw("pesticides", text).lapse()) == "hive 20 12 house house | 1"
    chosen = draw("pesticides", text).act({"type": "pesticides", "seat": 1, "space": 20})
    assert str(chosen) == "hive 12 3 house house | 1"


def test_different_effects_coexist_and_the_same_one_does_not_add_up():
    assert str(draw("heat_wave", "11 +noise | 1")) == "12 +noise +skip | 1"
    position = spin(9, "1 | house +skip").lapse()
    assert position.kinds == ["blocked", "skipped", "rolled"]
    assert position.lapse().ask.seat == 2


def test_when_everyone_must_skip_play_comes_round_again():
    position = draw("rainy_day", "11 | 1 +skip")
    assert position.kinds == ["moved", "drew", "skipped", "skipped", "rolled"]
    assert position.ask.seat == 2


@pytest.mark.parametrize(("rolled", "steps"), [(1, 1), (2, 1), (3, 1), (4, 2), (5, 2), (6, 3)])
def test_a_jam_halves_one_roll(rolled, steps):
    position = Position("house +jam | 1", rolls=[rolled])
    assert position.legal == [{"type": "move", "from": 0, "to": steps}]
    assert position.told == [{"type": "rolled", "seat": 1, "roll": rolled, "steps": steps}]
    assert str(position) == "house | 1"


def test_a_jam_survives_a_skip():
    assert str(Position("house | house +jam +skip").lapse()) == "1 | house +jam"


def test_noise_cancels_one_landing_on_light_brown_and_waits_for_it():
    assert str(Position("house +noise | 1").lapse()) == "1 +noise | 1"
    position = spin(5, "1 +noise | 1")
    assert str(position) == "2 | 1"
    assert position.kinds == ["moved", "distracted", "rolled"]


def test_the_deck_holds_two_of_each_card_and_is_reshuffled_when_empty():
    table = Table(GAME.start(setup()).state, now_ms=0)
    first, second = ([table.draw_card() for _ in range(14)] for _ in range(2))
    assert Counter(first) == Counter(second) == dict.fromkeys(Card, 2)
    assert first != second
    assert [item.facts["type"] for item in table.step().happened].count("shuffled") == 2
