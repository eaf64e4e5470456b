"""Stored matches for tests."""

import secrets

from games.registry import get_game
from tournaments.core import clock
from tournaments.matches import play
from tournaments.matches.advance import advance_match
from tournaments.matches.models import LogEntry, Match
from tournaments.matches.referee.state import Kind
from tournaments.matches.tables import TablePlan, open_tables
from tournaments.players.guests import create_guest
from tournaments.players.house_bots import house_bots

PASS = {"type": "pass"}


class StoredTable:
    """`seats` has a letter a seat: p for a person, b for a bot, o for open."""

    def __init__(self, game="hummingbirds", seats="pp", kind=Kind.CASUAL, **options):
        bots = iter(house_bots("easy", seats.count("b")))
        makers = {"p": create_guest, "b": lambda: next(bots), "o": lambda: None}
        self.players = {seat: makers[letter]() for seat, letter in enumerate(seats, start=1)}
        plan = TablePlan(get_game(game), list(self.players.values()), options, kind)
        self.id = open_tables([plan])[0].pk

    def start(self, time):
        """Everyone comes, and the opening countdown runs out."""
        time.beat()
        for player in self.players.values():
            play.attend_match(player, self.id)
        if not self.state()["asked"]:
            time.run(self.state()["ms_left"])
            advance_match(self.id)
        return self

    def state(self, seat=None):
        return play.show_match(self.players.get(seat), self.id)

    def message(self, seat, action=PASS):
        return {"id": secrets.token_hex(4), "turn": self.state(seat)["turn"], "action": action}

    def send(self, seat, message):
        return play.play_action(self.players[seat], self.id, message, clock.now_ms())

    def act(self, seat, action=PASS):
        return self.send(seat, self.message(seat, action))

    @property
    def row(self):
        return Match.objects.get(pk=self.id)

    @property
    def kinds(self):
        entries = LogEntry.objects.filter(match=self.id).order_by("seq")
        return list(entries.values_list("kind", flat=True))
