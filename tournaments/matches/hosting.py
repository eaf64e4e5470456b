"""What the host of a casual table can do while it waits, and who the host is."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.matches import lobby
from tournaments.matches.bot_limits import require_room_for_bots
from tournaments.matches.models import LogEntry, Match
from tournaments.matches.referee.commands import Arrive, Depart, Fill, Reopen
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.referee.state import SeatState, State, Status
from tournaments.matches.store import StoredJournal, open_journal, read_tick
from tournaments.matches.tables import occupant
from tournaments.messages import Wording
from tournaments.notices.outbox import notify
from tournaments.players.house_bots import house_bots
from tournaments.players.models import Player

HOST_AWAY_MS = 2 * 60_000
"""How long someone who has joined waits for the host before taking over."""
NEWS_LASTS = timedelta(hours=1)

_GIVEN_TO_BOT = Wording(
    "table.seat-given-to-bot", "You were not at the table of {game}, so a bot has your seat."
)
_REOPENED = Wording(
    "table.seat-reopened", "You were not at the table of {game}, so the host has freed your seat."
)


def is_host(player: Player, match: Match) -> bool:
    """Whoever opened the table. If they have no seat, all who do, and if they are away, one."""
    if match.host_id in (None, player.pk):
        return match.host_id is not None
    seats = {seat.player_id: seat.number for seat in match.seats.all()}
    if player.pk not in seats:
        return False
    if match.host_id not in seats:
        return True
    return match.status == Status.WAITING and _stands_in(
        match, seats[player.pk], seats[match.host_id]
    )


def _stands_in(match: Match, seat: int, hosts_seat: int) -> bool:
    """The wait counts from joining, so a host who is off sending the link keeps the table."""
    tick = read_tick(match.pk)
    since_at = clock.now_ms() - HOST_AWAY_MS / match.clock_rate
    if hosts_seat in tick.connected or tick.heard_at.get(hosts_seat, 0) > since_at:
        return False
    joinings = LogEntry.objects.filter(match=match, kind=EntryKind.JOINED).order_by("seq")
    latest = {entry.seat: entry for entry in joinings if entry.seat != hosts_seat}
    here = [entry for number, entry in latest.items() if number in {seat, *tick.connected}]
    first = min(here, key=lambda entry: entry.seq, default=None)
    return first is not None and first.seat == seat and clock.to_ms(first.logged_at) <= since_at


def absent_from(journal: StoredJournal) -> list[SeatState]:
    """The people who have a seat, but are not at the table."""
    connected = read_tick(journal.match_id).connected
    return [one for one in journal.state.people if not (one.is_playing and one.number in connected)]


@transaction.atomic
def fill_with_bots(host: Player, match: Match, level: str, replacing: Collection[int] = ()) -> None:
    """Fills the open seats. One that is somebody's, or is kept for them, only if they are named."""
    _require_host(host, match)
    offers = match.offers.standing()
    kept = frozenset(offers.exclude(player__in=replacing).values_list("seat", flat=True))
    with open_journal(match.pk) as journal:
        _note_absences(journal, replacing)
        journal.submit(Arrive(host.pk))
        before = journal.state
        staying = [seat for seat in before.people if seat.player not in replacing]
        require_room_for_bots(host, play_alone=not staying)
        seated = [seat.player for seat in before.seats if seat.player]
        bots = house_bots(level, match.seat_count, besides=seated)
        journal.submit(Fill(tuple(map(occupant, bots)), kept, frozenset(replacing)))
        _let_go(match, before, replacing, _GIVEN_TO_BOT)


@transaction.atomic
def reopen_seat(host: Player, match: Match, player_id: int) -> None:
    """That of a house bot, of someone who is not at the table, or one that is kept for them."""
    _require_host(host, match)
    with open_journal(match.pk) as journal:
        _note_absences(journal, [player_id])
        before = journal.state
        journal.submit(Reopen(player_id))
        _let_go(match, before, [player_id], _REOPENED)


def _require_host(player: Player, match: Match) -> None:
    if not is_host(player, match):
        raise Refusal("not_host", "Only the host of this table can change its seats.")


def _note_absences(journal: StoredJournal, players: Collection[int]) -> None:
    """The log does not know of a program that has stopped polling, or of a line gone silent."""
    for seat in absent_from(journal):
        if seat.player and seat.player in players:
            journal.submit(Depart(seat.player))


def _let_go(match: Match, before: State, players: Collection[int], why: Wording) -> None:
    """Whoever had a seat is told. An offer that nobody took up just ends."""
    match.offers.standing().filter(player__in=players).update(lapses_at=clock.now())
    unseated = [seat.player for seat in before.people if seat.player and seat.player in players]
    word, path = why(game=match.rules.name), match.get_absolute_url()
    notify(unseated, "seat-lost", word, path, facts={"match": match.pk}, lasts=NEWS_LASTS)
    lobby.refresh_table(match)
