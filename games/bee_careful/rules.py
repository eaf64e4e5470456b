"""The steps of a match: its start, a decision, a leaver, and how the seats rank."""

from games.bee_careful.pieces import HOUSE, Lane, forward, standing, steps_for
from games.bee_careful.spaces import fizzle, land, strike, targets
from games.bee_careful.state import Luck, Pick, State, Turn, side_of
from games.bee_careful.table import FULL_DECK, Table
from games.bee_careful.turns import pass_turn
from games.contract import Setup, Step


def start(setup: Setup) -> Step[State]:
    seats = range(1, setup.seats + 1)
    house: Lane = (HOUSE,) * int(setup.options["bees"])
    unread = (0,) * setup.seats
    before_the_first_turn = State(
        setup=setup,
        lanes=tuple(() if seat in setup.absent else house for seat in seats),
        effects=(frozenset(),) * setup.seats,
        luck=Luck(rolls=unread, spins=unread, cards=0, deck=FULL_DECK),
        turn=Turn(number=0, seat=setup.seats, owner=setup.seats, rolls=0, roll=1, jammed=False),
        decision=None,
        event=None,
        last_lap=False,
    )
    table = Table(before_the_first_turn, now_ms=0)
    if _is_contested(table):
        pass_turn(table)
    return table.step()


def decide(state: State, pick: Pick, now_ms: int) -> Step[State]:
    decision = state.decision
    assert decision is not None
    table = Table(state, now_ms)
    if decision.cause and decision.landed:
        strike(table, decision.cause, pick, decision.landed)
    else:
        destination = forward(pick.space, steps_for(state.turn.roll, state.turn.jammed))
        table.fly(pick.seat, pick.space, destination, cause=None)
        land(table, destination)
    return table.step()


def leave(state: State, seat: int, now_ms: int) -> Step[State]:
    table = Table(state, now_ms)
    table.lanes[seat - 1] = ()
    table.effects[seat - 1] = frozenset()
    if state.decision is None or not _is_contested(table):
        table.end()
    elif seat == state.turn.seat:
        pass_turn(table)
    elif cause := state.decision.cause:
        if picks := targets(table, cause):
            table.narrow(picks)
        else:
            fizzle(table, cause)
    return table.step()


def _is_contested(table: Table) -> bool:
    """A team that is a player short has lost."""
    return all(table.lanes) if table.teams else sum(map(bool, table.lanes)) >= 2


def merit(state: State, seat: int) -> tuple[int, int, int]:
    """For the seat's side: whether it is whole, its bees in the hive, and its total progress."""
    side = side_of(seat, bool(state.setup.options["teams"]))
    lanes = [state.lanes[member - 1] for member in side]
    return int(all(lanes)), *standing(sum(lanes, ()))
