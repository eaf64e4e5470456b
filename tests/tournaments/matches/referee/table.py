"""A match in memory, with time in the test's hands."""

from itertools import count

import pytest

from games.chance import Chance
from games.refusal import Refusal
from games.registry import get_game
from tournaments.matches.referee import bot_turns, commands
from tournaments.matches.referee.deadlines import NO_SHOW_MS, next_due
from tournaments.matches.referee.decide import decide
from tournaments.matches.referee.messages import Nameplate, state_message
from tournaments.matches.referee.outages import Uptime
from tournaments.matches.referee.state import Kind, Occupant, State, Terms

OPENED_AT = 1_800_000_000_000


class Table:
    """`seats` has a letter a seat: p a person, b a bot, o open. Player n is in seat n."""

    def __init__(self, game, seats="pp", kind=Kind.CASUAL, rate=1.0, absent=(), **options):
        rules = get_game(game)
        self.terms = Terms(
            game=rules,
            seats=len(seats),
            options=rules.settle_options(len(seats), options),
            chance=Chance("a seed for the referee's tests"),
            kind=kind,
            opened_at=OPENED_AT,
            clock_rate=rate,
            no_show_ms=NO_SHOW_MS if kind.is_competitive else None,
        )
        self.state = State.blank(self.terms)
        self.now = OPENED_AT
        self.log = []
        self.history = []
        self.outages = ()
        self.connected = frozenset()
        self.heard_at = {}
        self.polling = frozenset()
        self._ids = count()
        occupants = [
            None if letter == "o" else Occupant(seat, "easy" if letter == "b" else None)
            for seat, letter in enumerate(seats, start=1)
        ]
        self.do(commands.Open(tuple(occupants)))
        for seat in range(1, len(seats) + 1):
            if seat not in absent:
                self.do(commands.Arrive(seat))

    def do(self, command, uptime=None):
        draft = decide(self.state, command, self.now, uptime or Uptime(self.now, self.outages))
        self.state = draft.state
        self.log += draft.entries
        self.history += bot_turns.history_of(state for _, state in draft.steps)
        return [entry.kind for entry in draft.entries]

    def tick(self, uptime=None):
        seen_at = self.now if self.connected else 0
        return self.do(commands.Tick(self.connected, seen_at, self.heard_at, self.polling), uptime)

    def wait(self, ms):
        """Real time passes, with each deadline fired on the dot."""
        until = self.now + ms
        while (due := next_due(self.state)) and due.at <= until:
            self.now = max(self.now, due.at)
            self.tick()
        self.now = until

    def wait_until(self, condition):
        for _ in range(2000):
            if condition():
                return
            self.wait(next_due(self.state).at - self.now)
        raise AssertionError("It never happened.")

    def outage(self, ms):
        self.outages += ((self.now, self.now + ms),)
        self.now += ms

    def drop(self, *seats):
        self.connected -= set(seats)
        self.heard_at |= dict.fromkeys(seats, self.now)

    def reconnect(self, *seats):
        self.connected |= set(seats)
        self.heard_at = {seat: at for seat, at in self.heard_at.items() if seat not in seats}
        return self.tick()

    def message(self, seat=None):
        names = {number: Nameplate(f"Player {number}", False) for number in range(1, 100)}
        return state_message("m", self.state, seat, names, self.now)

    def act(self, seat, action=None, *, turn=None, arrived_ago=0, round_trip_ms=0):
        seen = self.message(seat)
        action = action or seen["legal"][-1]
        arrived_at = self.now - arrived_ago
        turn = turn or seen["turn"]
        return self.do(
            commands.Act(seat, str(next(self._ids)), turn, action, arrived_at, round_trip_ms)
        )

    def bot_plan(self):
        return bot_turns.plan(self.state, bot_turns.bot_asks(self.state)[0], self.history)

    def resign(self, seat):
        return self.act(seat, {"type": "resign"})

    def refusal(self, *arguments, **keywords):
        with pytest.raises(Refusal) as refused:
            self.act(*arguments, **keywords)
        return refused.value.code

    def status_of(self, seat):
        return self.state.seat(seat).status

    @property
    def asked(self):
        return [ask.seat for ask in self.state.asks]


def garden(seats="pp", **settings):
    """Hummingbirds at its first turn, which is seat 1's and lasts 7 s."""
    table = Table("hummingbirds", seats, **settings)
    table.wait_until(lambda: table.asked)
    return table


def meadow(seats="pp", **settings):
    """BeeSmart as the first colour shows, with 15 s for everyone to place."""
    table = Table("beesmart", seats, **settings)
    table.wait_until(lambda: table.asked)
    return table


PASS = {"type": "pass"}
