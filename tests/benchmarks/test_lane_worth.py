import numpy as np
import pytest

from benchmarks.lane_worth.duels import Duels, Values
from benchmarks.lane_worth.lanes import Lanes
from benchmarks.lane_worth.turns import Turns
from games.bee_careful import outlook
from games.bee_careful.pieces import HIVE
from games.bee_careful.worth import network
from tests.games.bee_careful.positions import Position


def test_training_and_the_hard_bot_agree_on_what_a_move_leads_to(monkeypatch):
    monkeypatch.setattr(outlook, "worth", lambda lane: sum(space**1.5 for space in lane))
    lanes, learned = Lanes(), network()
    costs = np.array([learned.turn, learned.jam, learned.noise])
    turns = Turns(lanes, Values((lanes.spaces**1.5).sum(axis=1), costs))
    position = Position("29 17 8 1 house | hive 26 11 2 house")
    mine, theirs = position.state.lanes
    calm = np.zeros((1, 3), int)
    duel = Duels(np.array([lanes.number(mine)]), np.array([lanes.number(theirs)]), calm, calm)

    gains = turns.moves(duel)[1][0] - duel.lead(turns.values) + learned.turn
    seen = outlook.Outlook.of(position.view)
    for roll, by_bee in enumerate(gains, start=1):
        expected = [seen.move_gain(space, min(space + roll, HIVE)) for space in mine]
        assert list(by_bee) == pytest.approx(expected)
