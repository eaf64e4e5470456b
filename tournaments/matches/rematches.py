"""Playing again. An offer only keeps a seat: nobody sits in it until they accept."""

import secrets
from collections.abc import Mapping
from datetime import timedelta
from enum import StrEnum

from django.db import transaction

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.core.broadcasts import broadcast
from tournaments.matches import append, lobby
from tournaments.matches.models import Match, RematchOffer
from tournaments.matches.referee.commands import Act
from tournaments.matches.referee.moves import RESIGN
from tournaments.matches.referee.state import Status
from tournaments.matches.store import read_tick, submit
from tournaments.notices.sockets import encode
from tournaments.players.models import Player

OFFER_LASTS = timedelta(minutes=2)
RELOAD_MS = 2_000
"""A page that is only being loaded again is back within this time."""


class Answer(StrEnum):
    ASKED = "asked"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    """Also of whoever took a seat and then gave it up, as in withdrawing their own offer."""
    LAPSED = "lapsed"
    WITHDRAWN = "withdrawn"
    """The table closed before they answered, or all who had said yes have gone from it."""


def answers_to(rematch: Match) -> dict[int, Answer]:
    """By the id of each player of the earlier match."""
    assert rematch.rematch_of
    seated = {seat.player_id for seat in rematch.seats.all()}
    offers = {offer.player_id: offer for offer in rematch.offers.all()}

    def answer(player_id: int) -> Answer:
        offer = offers.get(player_id)
        if player_id in seated:
            return Answer.ACCEPTED
        if offer is None or offer.is_declined:
            return Answer.DECLINED
        if rematch.status == Status.ABANDONED:
            return Answer.WITHDRAWN
        return Answer.ASKED if offer.lapses_at > clock.now() else Answer.LAPSED

    players = (seat.player for seat in rematch.rematch_of.seats.select_related("player"))
    return {one.pk: answer(one.pk) for one in players if one and not one.is_house_bot}


def answers_now(rematch: Match) -> dict[int, Answer]:
    """As `answers_to`, but an offer stands only while somebody waits at its table."""
    answers = answers_to(rematch)
    if Answer.ASKED not in answers.values() or not _is_deserted(rematch, answers):
        return answers
    return {
        player: Answer.WITHDRAWN if answer is Answer.ASKED else answer
        for player, answer in answers.items()
    }


def _is_deserted(rematch: Match, answers: Mapping[int, Answer]) -> bool:
    """Someone who is still on the way has not left, and nor has a program between requests."""
    tick, since_at = read_tick(rematch.pk), clock.now_ms() - RELOAD_MS
    gone = {seat for seat, at in tick.heard_at.items() if at <= since_at} - tick.polling
    return all(seat.number in gone for seat in rematch.seats.all() if seat.player_id in answers)


@transaction.atomic
def open_rematch(player: Player, match_id: str) -> Match:
    """Offers one, or accepts the one that is on offer. All who ask get the same table."""
    match = Match.objects.select_for_update(no_key=True).get(pk=match_id)
    players = [seat.player for seat in match.seats.select_related("player")]
    if player not in players:
        raise Refusal("not_seated", "Only those who played can ask for a rematch.")
    if match.is_live:
        raise Refusal("still_playing", "Finish this match first.")
    if rematch := Match.objects.filter(rematch_of=match, ended_at=None).first():
        is_offered = _accept(player, rematch)
    else:
        Match.objects.filter(rematch_of=match).update(rematch_of=None)
        rematch, is_offered = _offer(player, match, players), True
    if is_offered:
        _tell_sockets("rematch", match, rematch, players.index(player) + 1)
    return rematch


@transaction.atomic
def decline_rematch(player: Player, match_id: str) -> None:
    """Says no, or takes back a yes. When the last who had said yes does so, the table closes."""
    match = Match.objects.select_for_update(no_key=True).get(pk=match_id)
    rematch = Match.objects.filter(rematch_of=match, status=Status.WAITING).first()
    seat = match.seats.filter(player=player).first()
    if rematch is None or seat is None:
        return
    if rematch.seats.filter(player=player).exists():
        submit(rematch.pk, Act(player.pk, secrets.token_hex(8), None, RESIGN, clock.now_ms()))
    elif not rematch.offers.filter(player=player, is_declined=False).update(is_declined=True):
        return
    _tell_sockets("rematch_declined", match, rematch, seat.number)


def _offer(host: Player, match: Match, players: list[Player | None]) -> Match:
    game = match.rules
    drawn = lobby.shuffled(players, game.sides(len(players), match.options))
    seated = [one if one and (one == host or one.is_house_bot) else None for one in drawn]
    # A guest who only joined a public table has not asked to be in the lists.
    listed = match.listed and (not host.is_guest or match.host_id == host.pk)
    rematch = lobby.open_table(host, game, seated, match.options, listed=listed, rematch_of=match)
    RematchOffer.objects.bulk_create(
        RematchOffer(match=rematch, player=one, seat=seat, lapses_at=clock.now() + OFFER_LASTS)
        for seat, one in enumerate(drawn, start=1)
        if one and one not in seated and one.deleted_at is None
    )
    return rematch


def _accept(player: Player, rematch: Match) -> bool:
    """Whether this asks anybody again whose offer had lapsed."""
    try:
        lobby.join_table(player, rematch.pk)
    except Refusal as refusal:
        if refusal.code != "table_full":
            raise
        message = "You are too late for this rematch: someone else has your seat."
        raise Refusal(refusal.code, message) from None
    open_seats = rematch.seats.filter(player=None).values("number")
    lapsed = rematch.offers.filter(is_declined=False, lapses_at__lte=clock.now())
    return bool(lapsed.filter(seat__in=open_seats).update(lapses_at=clock.now() + OFFER_LASTS))


def _tell_sockets(kind: str, match: Match, rematch: Match, seat: int) -> None:
    text = encode({"type": kind, "id": rematch.pk, "seat": seat})
    broadcast(append.group(match.pk), append.relay_message(text))
    lobby.refresh_table(rematch)
