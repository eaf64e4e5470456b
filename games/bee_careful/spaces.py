"""What a space does to the bee that lands on it. Every function ends by moving the match on."""

from games.bee_careful.pieces import (
    BOOST_STEPS,
    CARD_EFFECTS,
    CARD_SETBACKS,
    GROUND,
    HOUSE,
    RETREAT_STEPS,
    Card,
    Effect,
    Ground,
    Twist,
    back,
    forward,
    on_track,
)
from games.bee_careful.state import Pick
from games.bee_careful.table import Table
from games.bee_careful.turns import MAX_ROLLS, finish_turn, roll


def land(table: Table, space: int) -> None:
    ground = GROUND[space]
    if ground is Ground.DARK:
        _obey_card(table, table.draw_card(), space)
    elif ground is not Ground.BROWN:
        finish_turn(table)
    elif table.use_up(table.turn.seat, Effect.NOISE):
        table.tell("distracted", seat=table.turn.seat)
        finish_turn(table)
    else:
        _obey_wheel(table, table.spin_wheel(), space)


def _obey_wheel(table: Table, twist: Twist, space: int) -> None:
    turn = table.turn
    match twist:
        case Twist.PASS:
            finish_turn(table)
        case Twist.BOOST:
            table.fly(turn.owner, space, forward(space, BOOST_STEPS), twist)
            finish_turn(table)
        case Twist.POLLINATION if HOUSE in table.lanes[turn.owner - 1]:
            table.fly(turn.owner, HOUSE, 1, twist)
            finish_turn(table)
        case Twist.DOUBLE if turn.rolls < MAX_ROLLS:
            roll(table, turn.number, turn.seat, turn.rolls + 1)
        case _ if picks := targets(table, twist):
            table.ask(picks, twist, space)
        case _:
            fizzle(table, twist)


def _obey_card(table: Table, card: Card, space: int) -> None:
    if card is Card.PESTICIDES:
        table.ask(targets(table, card), card, space)
        return
    if card in CARD_SETBACKS:
        table.fly(table.turn.owner, space, back(space, CARD_SETBACKS[card]), card)
    else:
        table.burden(table.turn.seat, CARD_EFFECTS[card])
    finish_turn(table)


def fizzle(table: Table, cause: Twist | Card) -> None:
    table.tell("fizzled", seat=table.turn.seat, cause=cause.value)
    finish_turn(table)


def targets(table: Table, cause: Twist | Card) -> list[Pick]:
    """What can be chosen, the default first."""
    if cause is Card.PESTICIDES:
        owner = table.turn.owner
        return [Pick(owner, space) for space in reversed(on_track(table.lanes[owner - 1]))]
    tracks = [(seat, on_track(table.lanes[seat - 1])) for seat in table.rivals()]
    match cause:
        case Twist.SWAP | Twist.RETREAT:
            return [Pick(seat, space) for seat, track in tracks for space in track]
        case Twist.PENALTY:
            return [Pick(seat, track[-1]) for seat, track in tracks if track]
        case Twist.BLOCK:
            return [Pick(seat, HOUSE) for seat, _ in tracks]
        case _:
            return []


def strike(table: Table, cause: Twist | Card, target: Pick, landed: int) -> None:
    match cause:
        case Twist.SWAP:
            table.fly(target.seat, target.space, landed, cause)
            table.fly(table.turn.owner, landed, target.space, cause)
        case Twist.RETREAT:
            table.fly(target.seat, target.space, back(target.space, RETREAT_STEPS), cause)
        case Twist.BLOCK:
            table.burden(target.seat, Effect.SKIP)
            table.tell("blocked", seat=target.seat, by=table.turn.seat)
        case _:
            table.fly(target.seat, target.space, HOUSE, cause)
    finish_turn(table)
