"""Plays bots against each other in simulated time, with no referee and no database."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from games.bots import LEVELS, Bot, Memory, Perception, chance_for_bot
from games.chance import Chance
from games.contract import Action, Ask, Frame, Game, Moment, Setup, Step, places, seen_by
from games.refusal import Refusal

S = TypeVar("S")

TIMED_MATCHES = 3


@dataclass(frozen=True, slots=True)
class Play(Generic[S]):
    """A frame with its cause: a seat's action, or neither for the start and for an alarm."""

    frame: Frame[S]
    seat: int | None = None
    action: Action | None = None


@dataclass(frozen=True, slots=True)
class Summary:
    matches: int
    win_share: list[float]
    mean_actions: float
    mean_seconds: float


def perceive(game: Game[S], state: S, ask: Ask, memories: Sequence[Memory]) -> Perception:
    """All that a bot is given."""
    return Perception(
        seat=ask.seat,
        turn=game.turn(state, ask.seat),
        view=game.view(state, ask.seat),
        legal=game.legal(state, ask.seat),
        since_ms=ask.since_ms,
        deadline_ms=ask.deadline_ms,
        memories=memories,
    )


def play_out(game: Game[S], setup: Setup, bots: Sequence[Bot]) -> Iterator[Play[S]]:
    """Every step of one match between `bots`, which are in seat order."""
    memories: dict[int, list[Memory]] = {seat: [] for seat in setup.starters}
    chances = {seat: chance_for_bot(setup.chance, seat) for seat in setup.starters}

    def choose(state: S, ask: Ask) -> tuple[int, int, Action]:
        perception = perceive(game, state, ask, memories[ask.seat])
        choice = bots[ask.seat - 1](perception, chances[ask.seat])
        return min(ask.since_ms + choice.delay_ms, ask.deadline_ms), ask.seat, choice.action

    def follow(last: Frame[S]) -> Play[S]:
        def frame(step: Step[S], at_ms: int) -> Frame[S]:
            return Frame(last.seq + 1, at_ms, step.state, step.happened)

        first = min((choose(last.state, ask) for ask in game.asks(last.state)), default=None)
        alarm = game.alarm(last.state)
        if alarm and (first is None or alarm.at_ms <= first[0]):
            now_ms = max(last.at_ms, alarm.at_ms)
            return Play(frame(game.wake(last.state, now_ms), now_ms))
        assert first is not None, "A running game has an ask or an alarm."
        at_ms, seat, action = first
        now_ms = max(last.at_ms, at_ms)
        step = game.act(last.state, seat, action, Moment(now_ms, now_ms))
        return Play(frame(step, now_ms), seat, action)

    play = Play(Frame(1, 0, *game.start(setup)))
    while True:
        yield play
        if game.is_over(play.frame.state):
            return
        for seat, remembered in memories.items():
            told = seen_by(seat, play.frame.happened)
            remembered.extend(Memory(play.frame.at_ms, facts) for facts in told)
        play = follow(play.frame)


def simulate(
    game: Game[Any], levels: Sequence[str], matches: int, seed: str, given: Mapping[str, object]
) -> Summary:
    """A contest between house bots."""
    for level in levels:
        if level not in LEVELS:
            known = ", ".join(LEVELS)
            raise Refusal("unknown_bot", f"There is no bot {level!r}. The bots are: {known}.")
    return contest(game, [game.bots[level] for level in levels], matches, seed, given)


def contest(
    game: Game[Any], bots: Sequence[Bot], matches: int, seed: str, given: Mapping[str, object]
) -> Summary:
    """Seats rotate from match to match, and a shared win is split."""
    seats = len(bots)
    options = game.settle_options(seats, given)
    wins = [0.0] * seats
    actions = elapsed_ms = 0
    for number in range(matches):
        order = [(number + offset) % seats for offset in range(seats)]
        setup = Setup(seats, options, Chance(seed).derive(f"match/{number}"))
        plays = list(play_out(game, setup, [bots[bot] for bot in order]))
        actions += sum(play.action is not None for play in plays)
        elapsed_ms += plays[-1].frame.at_ms
        final = places(game.merits(plays[-1].frame.state))
        for bot, place in zip(order, final, strict=True):
            wins[bot] += (place == 1) / final.count(1)
    return Summary(
        matches=matches,
        win_share=[won / matches for won in wins],
        mean_actions=actions / matches,
        mean_seconds=elapsed_ms / matches / 1000,
    )


def slowest_match_ms(game: Game[Any], seats: int, given: Mapping[str, object]) -> int:
    """Of a few between medium bots. The same question always gets the same answer."""
    timed = (simulate(game, ["medium"] * seats, 1, str(n), given) for n in range(TIMED_MATCHES))
    return round(1000 * max(summary.mean_seconds for summary in timed))
