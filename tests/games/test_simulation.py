import pytest

from games.bots import Choice
from games.chance import Chance
from games.contract import Alarm, Ask, Game, Happening, Setup, Step, places
from games.refusal import Refusal
from games.registry import all_games
from games.simulation import Summary, play_out, simulate


def bidder(bid, delay_ms):
    return lambda perception, chance: Choice({"type": "bid", "bid": bid}, delay_ms)


class Auction(Game):
    """Opens after a second; then all bid at once, and seat 1 gets a point on top."""

    name = "Auction"
    max_seats = 3
    bots = {"easy": bidder(1, 300), "medium": bidder(2, 200), "hard": bidder(9, 60_000)}
    leave = cap = lapse = review = None

    def start(self, setup):
        return Step({"open": False, "bids": (None,) * setup.seats})

    def alarm(self, state):
        return None if state["open"] else Alarm(1_000)

    def wake(self, state, now_ms):
        told = (Happening.public("opened"), Happening.private(2, "tip"))
        return Step({**state, "open": True}, told)

    def asks(self, state):
        owing = (seat for seat, bid in enumerate(state["bids"], 1) if bid is None)
        return tuple(Ask(seat, 1_000, 5_000) for seat in owing) if state["open"] else ()

    def act(self, state, seat, action, moment):
        bids = list(state["bids"])
        bids[seat - 1] = action["bid"]
        return Step({**state, "bids": tuple(bids)})

    def is_over(self, state):
        return None not in state["bids"]

    def scores(self, state):
        return (state["bids"][0] + 1, *state["bids"][1:])

    def turn(self, state, seat):
        return "bidding"

    def legal(self, state, seat):
        return []

    def view(self, state, seat):
        return {}


def test_steps_come_in_order_of_time_and_no_later_than_the_deadline():
    bots = [Auction.bots[level] for level in ("hard", "easy", "medium")]
    plays = list(play_out(Auction(), Setup(3, {}, Chance("")), bots))
    assert [(play.frame.seq, play.frame.at_ms, play.seat) for play in plays] == [
        (1, 0, None),
        (2, 1_000, None),
        (3, 1_200, 3),
        (4, 1_300, 2),
        (5, 5_000, 1),
    ]


def test_a_bot_remembers_only_what_its_seat_was_told_and_never_gets_the_seed():
    remembered, seeds = {}, set()

    def bot(perception, chance):
        remembered[perception.seat] = [(m.at_ms, m.facts["type"]) for m in perception.memories]
        seeds.add(chance.seed)
        return Choice({"type": "bid", "bid": 0}, 0)

    list(play_out(Auction(), Setup(2, {}, Chance("secret")), [bot, bot]))
    assert remembered == {1: [(1_000, "opened")], 2: [(1_000, "opened"), (1_000, "tip")]}
    assert len(seeds - {"secret"}) == len(seeds) == 2


def test_seats_rotate_and_a_shared_win_is_split():
    # From seat 1 the lower bid ties, and from seat 2 it loses.
    assert simulate(Auction(), ["easy", "medium"], 4, "seed", {}) == Summary(
        matches=4, win_share=[0.25, 0.75], mean_actions=2, mean_seconds=1.3
    )


def test_an_unknown_bot_is_refused():
    with pytest.raises(Refusal, match="no bot 'genius'"):
        simulate(Auction(), ["easy", "genius"], 1, "seed", {})


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_a_simulation_depends_on_its_seed_alone(game):
    first, again, other = (simulate(game, ["easy", "random"], 1, seed, {}) for seed in "aab")
    assert first == again != other


def test_ties_share_a_place_and_leave_a_gap():
    assert places([(5, 0), (9, 1), (9, 1), (9, 0)]) == (4, 1, 1, 3)
