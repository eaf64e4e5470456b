"""An event for tests, whose matches are decided by ruling instead of by play."""

import secrets
from dataclasses import replace
from datetime import timedelta

import pytest

from games.contract import places
from games.refusal import Refusal
from games.registry import get_game
from tournaments.core import clock
from tournaments.events.actions.entrants import entering
from tournaments.events.actions.setup import organizing
from tournaments.events.actions.setup.stored_terms import terms_of
from tournaments.events.driver.advance import advance_event
from tournaments.events.models import Event, Round
from tournaments.events.reads.lineups import read_waitlist
from tournaments.events.reads.record import Record
from tournaments.events.settings.terms import Terms
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.matches.rulings import rule_result
from tournaments.notices.models import Notice
from tournaments.players.identity import player_of_user
from tournaments.players.models import User

MINUTE_MS = 60_000
HOUR_MS = 3_600_000
SWISS = {"format": "swiss", "rounds": 2}
KNOCKOUT = {"format": "single-elimination"}
IN_TEAMS = {"game": "bee-careful", "options": {"teams": True}}


def refused(service, *arguments):
    with pytest.raises(Refusal) as caught:
        service(*arguments)
    return caught.value.code


def told(kind):
    """Who has been sent a notice of this kind, once for each, in order."""
    return [notice.player for notice in Notice.objects.filter(kind=kind).order_by("pk")]


def person(name=None):
    return player_of_user(User.objects.create_user(name or f"user-{secrets.token_hex(4)}"))


def terms(*stages, game="beesmart", **changes):
    usual = {"name": "Club night", "starts_at": clock.now() + timedelta(hours=1), "break_s": 0}
    return Terms(game=get_game(game), stages=stages or [SWISS], **usual | changes)


class Cup:
    def __init__(self, *stages, people=0, bots=0, **changes):
        self.organizer = person()
        self.id = organizing.create_event(self.organizer, terms(*stages, **changes)).pk
        self.url = self.event.get_absolute_url()
        self.people = [person() for _ in range(people)]
        self.entries = [entering.join_event(player, self.id).pk for player in self.people]
        if bots:
            organizing.add_bots(self.organizer, self.id, "easy", bots)

    @property
    def event(self):
        return Event.objects.get(pk=self.id)

    @property
    def record(self):
        return Record(self.event)

    @property
    def running(self):
        return self.record.running()

    @property
    def rounds(self):
        return Round.objects.filter(stage__event=self.id).count()

    @property
    def ranks(self):
        """In the order of joining."""
        return list(self.event.entries.order_by("pk").values_list("rank", flat=True))

    @property
    def placed(self):
        return [player for team in self.record.roster.values() for player in team.players]

    @property
    def waiting(self):
        return [player for team in read_waitlist(self.event).values() for player in team.players]

    def edit(self, **changes):
        organizing.edit_event(self.organizer, self.id, replace(terms_of(self.event), **changes))

    def start(self):
        organizing.start_event(self.organizer, self.id)
        return self.advance()

    def advance(self):
        advance_event(self.id)
        return self

    def decide(self, played, merit=lambda entry: -entry, absent=(), source=Source.REFEREE):
        """By default, whoever joined first wins."""
        match = played.match
        sides = zip(match.rules.sides(match.seat_count, match.options), played.sides, strict=True)
        by_seat = dict(sorted((seat, entry) for seats, entry in sides for seat in seats))
        outcome = Outcome(
            source,
            places([(entry not in absent, merit(entry)) for entry in by_seat.values()]),
            scores=(1,) * match.seat_count,
            forfeits=tuple(seat for seat, entry in by_seat.items() if entry in absent),
        )
        rule_result(match.pk, outcome, replaces=match.revision)

    def play_round(self, **how):
        for played in self.running:
            self.decide(played, **how)
        return self.advance()

    def play_out(self, **how):
        for _ in range(30):
            if self.event.is_over:
                return self
            self.play_round(**how)
        raise AssertionError("The event does not end.")
