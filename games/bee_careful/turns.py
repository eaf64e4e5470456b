"""Whose turn it is, and the roll that opens it."""

from games.bee_careful.pieces import HIVE, Effect, steps_for
from games.bee_careful.state import Pick, Turn
from games.bee_careful.table import Table

MAX_TURNS = 1_000
MAX_ROLLS = 3


def roll(table: Table, number: int, seat: int, rolls: int) -> None:
    owner = table.unfinished(seat)
    assert owner is not None, "The match ends as soon as a side has finished."
    rolled = table.roll_die(seat)
    jammed = table.use_up(seat, Effect.JAM)
    table.turn = Turn(number, seat, owner, rolls, rolled, jammed)
    table.tell("rolled", seat=seat, roll=rolled, steps=steps_for(rolled, jammed))
    spaces = dict.fromkeys(table.lanes[owner - 1])
    table.ask([Pick(owner, space) for space in spaces if space < HIVE])


def pass_turn(table: Table) -> None:
    """Opens the next turn that is not skipped, unless a limit ends the match first."""
    number, seat = table.turn.number, table.turn.seat
    while True:
        seat = seat % table.setup.seats + 1
        if number >= MAX_TURNS or (seat == 1 and table.last_lap):
            table.end()
            return
        if not table.lanes[seat - 1]:
            continue
        number += 1
        if not table.use_up(seat, Effect.SKIP):
            roll(table, number, seat, rolls=1)
            return
        table.tell("skipped", seat=seat)


def finish_turn(table: Table) -> None:
    if table.unfinished(table.turn.seat) is None:
        table.end()
    else:
        pass_turn(table)
