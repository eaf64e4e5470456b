"""Opens tables, for events, ladders and the lobby alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction

from games.chance import Chance
from games.contract import Game
from tournaments.core import clock
from tournaments.matches.models import Match, Seat
from tournaments.matches.referee.commands import Open, Reseat
from tournaments.matches.referee.deadlines import NO_SHOW_MS
from tournaments.matches.referee.decide import decide
from tournaments.matches.referee.draft import Draft
from tournaments.matches.referee.outages import Uptime
from tournaments.matches.referee.state import Kind, Occupant, State, Terms
from tournaments.matches.store import append_drafts, submit
from tournaments.messages import Message, Wording
from tournaments.notices.models import Notice
from tournaments.notices.outbox import announce, retract_notices, send_notices
from tournaments.players.models import Player

SEATED = "seated"
"""The kind of notice that takes a player to a table."""
DRAWN = "drawn"
"""The kind that only names the table, since it is a real one."""

_READY = Wording("table.ready", "Your table is ready: {table}")


@dataclass(frozen=True, slots=True)
class TablePlan:
    game: Game[Any]
    players: Sequence[Player | None]
    """In seat order. None is an open seat."""
    options: Mapping[str, object]
    kind: Kind
    title: str | Message = ""
    """Names the table in the notice that calls its players, in an event or a ranked match."""
    facts: Mapping[str, object] = field(default_factory=dict)
    """What that notice tells a page or a program, besides the match and the seat."""
    no_show_ms: int = NO_SHOW_MS
    clock_rate: float | None = None
    """None takes the operator's setting."""
    host: Player | None = None
    listed: bool = True
    rematch_of: Match | None = None
    fixes_names: bool = False
    """Whether the seats keep the names that `players` have here, as an event gives them."""


@transaction.atomic
def open_tables(plans: Sequence[TablePlan]) -> list[Match]:
    """A match for each plan, in order, with the same few queries however many there are.

    The returned objects are as they were before the first log entry.
    """
    matches = Match.objects.bulk_create(_match(plan) for plan in plans)
    tables = list(zip(matches, plans, strict=True))
    Seat.objects.bulk_create(
        Seat(
            match=match,
            number=number,
            player=player,
            rated=_is_rated(plan, player),
            alias=player.name if player and plan.fixes_names else "",
        )
        for match, plan in tables
        for number, player in enumerate(plan.players, start=1)
    )
    append_drafts([(match.pk, _opening(match, plan)) for match, plan in tables])
    send_notices(notice for match, plan in tables for notice in _calls(match, plan))
    uncalled = (player for plan in plans if not plan.kind.is_competitive for player in plan.players)
    announce({player.pk for player in uncalled if player})
    return matches


def reseat(match: Match, plan: TablePlan, number: int) -> None:
    """Gives one seat of a match that has not begun to the player whom the plan now has there."""
    seat, player = match.seats.get(number=number), plan.players[number - 1]
    assert player is not None
    submit(match.pk, Reseat(number, occupant(player)))
    match.seats.filter(number=number).update(
        rated=_is_rated(plan, player), alias=player.name if plan.fixes_names else ""
    )
    retract_notices([seat.player_id], path=match.get_absolute_url())
    send_notices(call for call in _calls(match, plan) if call.player_id == player.pk)


def call_again(match: Match, title: str, facts: Mapping[str, object]) -> None:
    """For a table that has been kept waiting. The new calls replace the old."""
    players = [
        None if seat.has_left else seat.player for seat in match.seats.select_related("player")
    ]
    retract_notices(match.seats.values("player"), path=match.get_absolute_url(), kinds=[SEATED])
    plan = TablePlan(match.rules, players, match.options, Kind(match.kind), title, facts)
    send_notices(_calls(match, plan))


def terms_of(match: Match) -> Terms:
    return Terms(
        game=match.rules,
        seats=match.seat_count,
        options=match.options,
        chance=Chance(match.seed),
        kind=Kind(match.kind),
        opened_at=clock.to_ms(match.created_at),
        clock_rate=match.clock_rate,
        no_show_ms=match.no_show_ms,
    )


def occupant(player: Player) -> Occupant:
    return Occupant(player.pk, player.bot_level or None, player.is_bot_account)


def _is_rated(plan: TablePlan, player: Player | None) -> bool:
    return plan.kind.is_competitive and player is not None and not player.is_guest


def _match(plan: TablePlan) -> Match:
    return Match(
        game=plan.game.key,
        rules_version=plan.game.version,
        options=plan.game.settle_options(len(plan.players), plan.options),
        seat_count=len(plan.players),
        kind=plan.kind,
        clock_rate=plan.clock_rate or settings.CLOCK_RATE,
        no_show_ms=plan.no_show_ms if plan.kind in (Kind.EVENT, Kind.RANKED) else None,
        created_at=clock.now(),
        host=plan.host,
        listed=plan.listed,
        rematch_of=plan.rematch_of,
    )


def _opening(match: Match, plan: TablePlan) -> Draft:
    terms = terms_of(match)
    occupants = tuple(occupant(player) if player else None for player in plan.players)
    return decide(State.blank(terms), Open(occupants), terms.opened_at, Uptime(None))


def _calls(match: Match, plan: TablePlan) -> list[Notice]:
    if not plan.kind.is_competitive:
        return []
    return [
        Notice(
            player=player,
            kind=DRAWN if plan.kind is Kind.OVER_THE_BOARD else SEATED,
            message=_READY(table=plan.title or plan.game.name),
            path=match.get_absolute_url(),
            facts={"match": match.pk, "seat": number, **plan.facts},
            # Pauses can stretch the wait at will, so the result withdraws it; this is a backstop.
            expires_at=match.created_at + timedelta(days=1),
        )
        for number, player in enumerate(plan.players, start=1)
        if player and not player.is_house_bot
    ]
