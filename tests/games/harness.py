"""Drives any game as roughly as the referee may, with no referee and no database."""

import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass, field

from games.bots import Bot, Choice, Memory, chance_for_bot
from games.chance import Chance
from games.contract import MAX_LAG_MS, Frame, Game, Moment, Setup, Step, seen_by
from games.options import spell
from games.refusal import Refusal
from games.registry import all_games
from games.simulation import perceive

MAX_STEPS = 10_000


@dataclass(frozen=True)
class Table:
    game: Game
    seats: int
    options: dict = field(hash=False)

    def __str__(self):
        changed = (
            f"{option.key}-{spell(self.options[option.key])}"
            for option in self.game.options
            if self.options[option.key] != option.default
        )
        return "-".join((self.game.key, f"v{self.game.version}", f"{self.seats}p", *changed))

    @property
    def sides(self):
        return self.game.sides(self.seats, self.options)

    def setup(self, seed, absent=()):
        return Setup(self.seats, self.options, Chance(seed), frozenset(absent))


def every_table() -> Iterator[Table]:
    """Each registered game with each table size and combination of options that it accepts."""
    for game in all_games():
        choices = [[(option.key, value) for value, _ in option.choices] for option in game.options]
        for seats, *given in itertools.product(range(game.min_seats, game.max_seats + 1), *choices):
            try:
                yield Table(game, seats, game.settle_options(seats, dict(given)))
            except Refusal:
                continue


@dataclass(frozen=True)
class Command:
    """One call of `act`, `lapse`, `wake`, `leave` or `cap`."""

    call: str
    now_ms: int
    seat: int | None = None
    action: dict | None = None
    arrived_ms: int | None = None
    lag_ms: int | None = None

    def apply(self, game, state) -> Step:
        if self.call == "act":
            moment = Moment(self.now_ms, self.arrived_ms, self.lag_ms)
            return game.act(state, self.seat, self.action, moment)
        if self.seat is None:
            return getattr(game, self.call)(state, self.now_ms)
        return getattr(game, self.call)(state, self.seat, self.now_ms)


@dataclass(frozen=True)
class Mishaps:
    irregular: float = 0.0
    """The share of decisions that lapse, of actions that come late and of alarms that do."""
    leave_at: tuple[int, ...] = ()
    """The frames after which somebody leaves."""
    cap_at: int | None = None


class Match:
    """A match in progress. `commands[i]` leads from `frames[i]` to the next."""

    def __init__(self, table, setup):
        self.table = table
        self.game = table.game
        self.setup = setup
        self.frames = [Frame(1, 0, *self.game.start(setup))]
        self.commands = []
        self.gone = set(setup.absent)

    @property
    def state(self):
        return self.frames[-1].state

    @property
    def viewers(self):
        return (None, *range(1, self.setup.seats + 1))

    @property
    def finished(self):
        sides_left = sum(self.gone.isdisjoint(side) for side in self.table.sides)
        return sides_left < 2 or self.game.is_over(self.state)

    def do(self, command):
        step = command.apply(self.game, self.state)
        self.commands.append(command)
        self.frames.append(Frame(len(self.frames) + 1, command.now_ms, *step))
        if command.call == "leave":
            self.gone.add(command.seat)

    def until(self, seq):
        """The same match as it stood at an earlier frame."""
        earlier = Match(self.table, self.setup)
        earlier.frames = self.frames[:seq]
        earlier.commands = self.commands[: seq - 1]
        earlier.gone.update(done.seat for done in earlier.commands if done.call == "leave")
        return earlier

    def memories(self, seat):
        return [
            Memory(frame.at_ms, facts)
            for frame in self.frames
            for facts in seen_by(seat, frame.happened)
        ]


def ready_to_send(action, dice):
    """Completes the one action that the protocol lists in outline."""
    return {**action, "tiles": dice.sample(range(30), 2)} if action == {"type": "swap"} else action


def play_on(match, mishaps, bot: Bot | None = None):
    """Plays to the end: by `bot`, or else by any listed action at any time."""
    dice = random.Random(f"{match.setup.chance.seed}/{len(match.frames)}")
    while not match.finished:
        seq, now_ms = match.frames[-1].seq, match.frames[-1].at_ms
        assert seq < MAX_STEPS, "The match does not end."
        if seq in mishaps.leave_at:
            staying = [seat for seat in match.setup.starters if seat not in match.gone]
            match.do(Command("leave", now_ms, dice.choice(staying)))
        elif seq == mishaps.cap_at:
            match.do(Command("cap", now_ms))
        else:
            match.do(_next_command(match, mishaps, bot, dice))
    return match


def _next_command(match, mishaps, bot, dice):
    due = [_answer(match, ask, mishaps, bot, dice) for ask in match.game.asks(match.state)]
    if alarm := match.game.alarm(match.state):
        late_ms = dice.choice((1, 400, 5_000)) if dice.random() < mishaps.irregular else 0
        due.insert(0, Command("wake", max(match.frames[-1].at_ms, alarm.at_ms + late_ms)))
    assert due, "A running game has an ask or an alarm."
    return min(due, key=lambda command: command.now_ms)


def _answer(match, ask, mishaps, bot, dice):
    earliest_ms = match.frames[-1].at_ms
    if dice.random() < mishaps.irregular:
        at_ms = dice.choice((ask.since_ms + 1_000, ask.deadline_ms + 500, ask.deadline_ms + 20_000))
        return Command("lapse", max(earliest_ms, at_ms), ask.seat)
    choice = _choose(match, ask, bot, dice)
    arrived_ms = ask.since_ms + choice.delay_ms
    if dice.random() < mishaps.irregular:
        # A house bot is never timed out.
        arrived_ms = ask.deadline_ms + 2_000
    now_ms = max(earliest_ms, arrived_ms + dice.randrange(50))
    lag_ms = dice.randint(0, MAX_LAG_MS)
    return Command("act", now_ms, ask.seat, choice.action, arrived_ms, lag_ms)


def _choose(match, ask, bot, dice):
    if bot:
        perception = perceive(match.game, match.state, ask, match.memories(ask.seat))
        return bot(perception, chance_for_bot(match.setup.chance, ask.seat))
    action = ready_to_send(dice.choice(match.game.legal(match.state, ask.seat)), dice)
    # Quick answers bunch together, which is where races go wrong.
    within_ms = dice.choice((200, ask.deadline_ms - ask.since_ms, ask.deadline_ms - ask.since_ms))
    return Choice(action, dice.randint(0, within_ms))


def shown_to(game, state, viewer):
    """Everything that a message to this viewer is made from, apart from the happenings."""
    alarm = game.alarm(state)
    visible = alarm is not None and alarm.countdown_ms is not None
    return {
        "turn": game.turn(state, viewer),
        "view": game.view(state, viewer),
        "legal": game.legal(state, viewer) if viewer else [],
        "asks": [
            [ask.seat, ask.since_ms, ask.deadline_ms, ask.silence.name] for ask in game.asks(state)
        ],
        "alarm": [alarm.at_ms, alarm.countdown_ms] if visible else None,
    }
