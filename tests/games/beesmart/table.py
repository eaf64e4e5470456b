"""A match of BeeSmart that a test plays step by step."""

from dataclasses import replace

from games.beesmart.game import BeeSmart
from games.beesmart.meadow import COLOURS, FLOWERS, TILES, tile_name
from games.chance import Chance
from games.contract import Moment, Setup, seen_by

GAME = BeeSmart()

# Each tile is the initial of its petals, then that of its centre.
DRAWING = """
       A  B  C  D  E  F
    1  rg yr rb yg rp rw
    2  gr gb yb gp ry gw
    3  br gy bg bp bw pr
    4  pg pb pw wr wg yp
    5  by yw wb py wp wy
"""
_BY_INITIAL = {colour[0]: colour for colour in COLOURS}
MEADOW = tuple(
    (_BY_INITIAL[word[0]], _BY_INITIAL[word[1]]) for word in DRAWING.split() if len(word) == 2
)
assert sorted(MEADOW) == sorted(FLOWERS)

TILE = {tile_name(tile): tile for tile in TILES}


class Table:
    def __init__(self, seats=3, pace="standard", absent=(), pots=None):
        setup = Setup(seats, {"pace": pace}, Chance("test"), frozenset(absent))
        self.now_ms = 0
        self.take(GAME.start(setup))
        self.state = replace(self.state, meadow=MEADOW, pots=pots or self.state.pots)

    def take(self, step):
        self.state, self.happened = step
        return self

    def wake(self, late_ms=0):
        self.now_ms = max(self.now_ms, GAME.alarm(self.state).at_ms) + late_ms
        return self.take(GAME.wake(self.state, self.now_ms))

    def roll_yellow(self):
        self.state = replace(self.wake().state, colour="yellow")
        return self

    def act(self, seat, action, arrived_ms=None, lag_ms=0):
        arrived_ms = self.now_ms if arrived_ms is None else arrived_ms
        self.now_ms = max(self.now_ms, arrived_ms)
        moment = Moment(self.now_ms, arrived_ms, lag_ms)
        return self.take(GAME.act(self.state, seat, action, moment))

    def claim(self, seat, name, arrived_ms=None, lag_ms=0):
        return self.act(seat, {"type": "place", "tile": TILE[name]}, arrived_ms, lag_ms)

    def lapse(self, seat):
        return self.take(GAME.lapse(self.state, seat, self.now_ms))

    def leave(self, seat):
        return self.take(GAME.leave(self.state, seat, self.now_ms))

    def cap(self):
        return self.take(GAME.cap(self.state, self.now_ms))

    def play_round(self, *names):
        """Up to the count. There is a tile for each seat still playing; None does not place."""
        self.roll_yellow()
        for seat, name in zip(self.state.playing, names, strict=True):
            self.claim(seat, name) if name else self.lapse(seat)
        return self.wake() if any(names) else self

    def pass_swaps(self):
        """From the count to the next round. Gives the order in which seats were asked."""
        order = []
        self.wake()
        while self.asked:
            order += self.asked
            self.act(order[-1], {"type": "pass"})
        return order

    def view(self, seat=None):
        return GAME.view(self.state, seat)

    def told(self, seat=None):
        return seen_by(seat, self.happened)

    def ask(self, seat):
        return next(ask for ask in GAME.asks(self.state) if ask.seat == seat)

    def free(self, seat):
        return {tile_name(action["tile"]) for action in GAME.legal(self.state, seat)}

    @property
    def asked(self):
        return [ask.seat for ask in GAME.asks(self.state)]

    @property
    def bees(self):
        return {bee["seat"]: tile_name(bee["tile"]) for bee in self.view()["bees"]}

    @property
    def pots(self):
        return GAME.scores(self.state)
