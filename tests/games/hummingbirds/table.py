"""A match that a test plays move by move, in seconds since the timers were flipped."""

from games.chance import Chance
from games.contract import Frame, Moment, Setup
from games.hummingbirds import VERSIONS

GAME = VERSIONS[0]
PURPLE, BLUE, PINK, YELLOW, WHITE, RED = 0, 4, 6, 8, 10, 12
OPENED_MS = 3_000


class Garden:
    def __init__(self, seats=2, absent=(), seed="seed", **options):
        setup = Setup(seats, GAME.settle_options(seats, options), Chance(seed), frozenset(absent))
        self.frames = [Frame(1, 0, *GAME.start(setup))]
        self.now_ms = OPENED_MS
        self.take(GAME.wake(self.state, self.now_ms))

    @property
    def state(self):
        return self.frames[-1].state

    @property
    def view(self):
        return GAME.view(self.state, None)

    def take(self, step):
        self.frames.append(Frame(len(self.frames) + 1, self.now_ms, *step))
        return [item.facts for item in step.happened]

    def at(self, seconds):
        self.now_ms = OPENED_MS + round(seconds * 1000)
        return self

    def play(self, seat, action):
        """The others pass until it is this seat's turn."""
        moment = Moment(self.now_ms, self.now_ms)
        while self.state.mover != seat:
            self.take(GAME.act(self.state, self.state.mover, {"type": "pass"}, moment))
        return self.take(GAME.act(self.state, seat, action, moment))

    def wait(self, turns=1):
        for _ in range(turns):
            self.play(self.state.mover, {"type": "pass"})

    def claim(self, seat, flower):
        return self.play(seat, {"type": "claim", "flower": flower})

    def check(self, seat, flower):
        return self.play(seat, {"type": "check", "flower": flower})

    def visit(self, seat, flower):
        """Claims and checks, and gives the outcome."""
        self.claim(seat, flower)
        return self.check(seat, flower)[0]

    def leave(self, seat):
        return self.take(GAME.leave(self.state, seat, self.now_ms))
