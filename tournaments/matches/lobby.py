"""Casual tables: opening one, joining it, filling it with bots, and playing again."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import transaction

from games.contract import Game
from games.refusal import Refusal
from tournaments import clock
from tournaments.matches import append
from tournaments.matches.models import Match
from tournaments.matches.referee.commands import Act, Arrive, Fill, Join
from tournaments.matches.referee.moves import RESIGN
from tournaments.matches.referee.state import Kind, Status
from tournaments.matches.store import open_journal, submit
from tournaments.matches.tables import TablePlan, occupant, open_tables
from tournaments.notices.outbox import announce, refresh_pages
from tournaments.notices.sockets import encode
from tournaments.nudges import broadcast
from tournaments.players.guests import is_nameless
from tournaments.players.house_bots import house_bots
from tournaments.players.models import Player

LOBBY = "lobby"
"""The subject of the pages that list tables."""

_random = secrets.SystemRandom()


def open_casual_table(
    host: Player,
    game: Game[Any],
    seats: Sequence[str],
    options: Mapping[str, object],
    *,
    listed: bool = True,
) -> Match:
    """Each seat is "me", "open" or "bot:LEVEL"."""
    game.settle_options(len(seats), options)
    if seats.count("me") > 1:
        raise Refusal("bad_seats", "You can take only one seat.")
    players: list[Player | None] = []
    for seat in seats:
        if seat.startswith("bot:"):
            seated = [player.pk for player in players if player]
            players += house_bots(seat.removeprefix("bot:"), 1, besides=seated)
        elif seat in ("me", "open"):
            players.append(host if seat == "me" else None)
        else:
            raise Refusal("bad_seats", 'Each seat must be "me", "open" or "bot:LEVEL".')
    return _open(host, game, players, options, listed=listed)


def open_practice(player: Player, game: Game[Any]) -> Match:
    """Against an easy bot, with no clock on the player's decisions, and the player first."""
    _require_room(player)
    players = [player, *house_bots("easy", game.min_seats - 1)]
    return open_tables([TablePlan(game, players, {}, Kind.PRACTICE, host=player, listed=False)])[0]


def join_table(player: Player, match_id: str) -> None:
    _require_room(player, besides=match_id)
    submit(match_id, Join(occupant(player)))
    announce({player.pk})
    refresh_pages(LOBBY)


def is_host(player: Player, match: Match) -> bool:
    """If the one who opened a table has no seat at it, those who do can act as its host."""
    seated = {seat.player_id for seat in match.seats.all()}
    stands_in = match.host_id is not None and match.host_id not in seated and player.pk in seated
    return match.host_id == player.pk or stands_in


def fill_with_bots(host: Player, match: Match, level: str) -> None:
    if not is_host(host, match):
        raise Refusal("not_host", "Only the player who opened this table can add bots.")
    with open_journal(match.pk) as journal:
        journal.submit(Arrive(host.pk))
        seated = [seat.player for seat in journal.state.seats if seat.player]
        bots = house_bots(level, match.seat_count, besides=seated)
        journal.submit(Fill(tuple(map(occupant, bots))))
    refresh_pages(LOBBY)


@transaction.atomic
def open_rematch(player: Player, match_id: str) -> Match:
    """A casual table for the same players. All who ask while it lasts are given the same one."""
    match = Match.objects.select_for_update(no_key=True).get(pk=match_id)
    players = [seat.player for seat in match.seats.select_related("player")]
    if player not in players:
        raise Refusal("not_seated", "Only those who played can ask for a rematch.")
    if match.is_live:
        raise Refusal("still_playing", "Finish this match first.")
    if rematch := Match.objects.filter(rematch_of=match).first():
        if rematch.is_live:
            with suppress(Refusal):  # Someone else has taken the seat that this player gave up.
                join_table(player, rematch.pk)
            return rematch
        Match.objects.filter(pk=rematch.pk).update(rematch_of=None)
    still_here = [one if one and one.deleted_at is None else None for one in players]
    # A guest who only joined a public table has not asked to be in the lists.
    listed = match.listed and (not player.is_guest or match.host_id == player.pk)
    rematch = _open(player, match.rules, still_here, match.options, listed=listed, rematch_of=match)
    offer = encode({"type": "rematch", "id": rematch.pk, "seat": players.index(player) + 1})
    broadcast(append.topic(match.pk), append.pack(append.Broadcast(relay=offer)))
    return rematch


def decline_rematch(player: Player, match_id: str) -> None:
    """Frees the seat that was kept, so that the others need not wait."""
    if rematch := Match.objects.filter(rematch_of=match_id, status=Status.WAITING).first():
        submit(rematch.pk, Act(player.pk, secrets.token_hex(8), None, RESIGN, clock.now_ms()))


def _open(
    host: Player,
    game: Game[Any],
    players: Sequence[Player | None],
    options: Mapping[str, object],
    *,
    listed: bool,
    rematch_of: Match | None = None,
) -> Match:
    _require_room(host)
    listed = listed and not is_nameless(host)
    sides = game.sides(len(players), game.settle_options(len(players), options))
    plan = TablePlan(
        game,
        _shuffled(players, sides),
        options,
        Kind.CASUAL,
        host=host,
        listed=listed,
        rematch_of=rematch_of,
    )
    (match,) = open_tables([plan])
    if listed:
        refresh_pages(LOBBY)
    return match


def _require_room(player: Player, besides: str = "") -> None:
    """The tables of events and ranked play neither count nor come through here."""
    most = settings.LIMITS.open_matches
    friendly = Match.objects.filter(ended_at=None, kind__in=(Kind.CASUAL, Kind.PRACTICE))
    live = friendly.exclude(pk=besides).values("pk")
    seated = live.filter(seats__player=player, seats__has_left=False)
    if seated.union(live.filter(host=player)).count() >= most:
        message = f"You can have {most:,} matches open. Finish or leave one first."
        raise Refusal("too_many_matches", message)


def _shuffled(
    players: Sequence[Player | None], sides: Sequence[Sequence[int]]
) -> list[Player | None]:
    """Random seats, with partners kept together."""
    seated: dict[int, Player | None] = {}
    for given, drawn in zip(sides, _random.sample(sides, len(sides)), strict=True):
        for old, new in zip(given, _random.sample(drawn, len(drawn)), strict=True):
            seated[new] = players[old - 1]
    return [seated[seat] for seat in sorted(seated)]
