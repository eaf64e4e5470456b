"""Two months in a small club, told through the services that its pages call."""

from datetime import UTC, datetime
from decimal import Decimal

from django.conf import settings
from django.contrib.auth.models import Permission
from django.contrib.sessions.backends.db import SessionStore
from django.urls import reverse

from games.registry import get_game
from tests.support.people import play_on, play_together
from tests.support.workers import do_due_work
from tests.tournaments.events import deciding
from tests.tournaments.events.cup import KNOCKOUT, person, terms
from tests.tournaments.ranked.ladders.club import NOW, in_hours
from tests.tournaments.ranked.queue import queueing
from tournaments.core import clock
from tournaments.events.actions.control import announcements
from tournaments.events.actions.entrants import entering
from tournaments.events.actions.setup import organizing
from tournaments.events.models import Event
from tournaments.events.reads.record import Record
from tournaments.events.reads.scoresheets import SideScore
from tournaments.fair_play.moderators import PERMISSION
from tournaments.matches.lobby import open_casual_table
from tournaments.matches.models import Match
from tournaments.organizations.founding import create_organization
from tournaments.players.bot_accounts import create_bot
from tournaments.players.guests import create_guest
from tournaments.players.identity import GUEST_KEY
from tournaments.players.personal_tokens import create_token
from tournaments.players.tokens import issue_token
from tournaments.ranked.circuits.organizing import add_event, create_circuit
from tournaments.ranked.ladders import challenging, joining
from tournaments.ranked.ladders.organizing import create_ladder
from tournaments.ranked.ladders.terms import Terms as LadderTerms
from tournaments.ranked.models import Challenge, Season
from tournaments.ranked.queue.driver import run_queue
from tournaments.ranked.queue.matcher import ANYONE_AFTER_S
from tournaments.ranked.seasons import turnover
from tournaments.ranked.seasons.formula import Rules

PASSWORD = "a stored password"
NAMES = ("Ana", "Ben", "Chloé", "Dara")
VARIANTS = [
    ("beesmart", 3, {}),
    ("bee-careful", 2, {}),
    ("bee-careful", 3, {"bees": 3}),
    ("bee-careful", 4, {"teams": True}),
    ("bee-careful", 4, {"teams": True, "bees": 3}),
    ("hummingbirds", 2, {}),
    ("hummingbirds", 3, {"variant": "open-clock"}),
]


class Story:
    def __init__(self, time):
        self.time = time
        time.beat()
        self.people = [person(name) for name in NAMES]
        self.ana, self.ben = self.people[:2]
        self.ana.user.set_password(PASSWORD)
        self.ana.user.save()
        moderating = Permission.objects.get(codename=PERMISSION.partition(".")[2])
        self.ben.user.user_permissions.add(moderating)
        self.guest = create_guest("Gus 🐝")
        self.club = create_organization(self.ana, "Linden Lane Games Club")

    def tell(self):
        """Gives what a test needs to visit the site as its people would."""
        season = self.ranked_season()
        circuit = create_circuit(self.ana, self.club.pk, "Winter circuit")
        finished = self.finished_event(circuit)
        ladder = self.ladder()
        self.play_together([self.casual_table(*variant) for variant in VARIANTS])
        event = self.running_event()
        self.leave_in_play(event)
        create_bot(self.ben, "Buzz")
        shown = (self.club, circuit, finished, event, ladder, season, self.ana)
        return {
            "account": {"username": self.ana.user.username, "password": PASSWORD},
            "token": create_token(self.ana, "Script", ["read", "play"]),
            "moderator": self.ben.user.username,
            "guest": {
                "name": self.guest.name,
                "token": issue_token(self.guest),
                "cookies": {settings.SESSION_COOKIE_NAME: self.guest_session()},
            },
            "running_event": event.pk,
            "pages": [
                *map(reverse, ("home", "watch", "events", "leaderboards", "seasons")),
                *(one.get_absolute_url() for one in shown),
            ],
        }

    def ranked_season(self):
        turnover.open_first_season()
        for _ in range(Rules().placement_matches):
            queueing.call([self.ana, self.ben])
            if queueing.waiting():
                self.time.run(ANYONE_AFTER_S * 1000)
                run_queue()
            queueing.confirm(self.ana, self.ben)
            self.play_together([Match.objects.get(ended_at=None).pk])
        self.time.run(clock.to_ms(Season.objects.get().due_at) - clock.now_ms())
        turnover.close_season(1)
        return Season.objects.get(pk=1, closed_at__isnull=False)

    def finished_event(self, circuit):
        event = self.event("Linden Cup", {**KNOCKOUT, "table_size": 2}, circuit=circuit)
        first = self.play_round(event)[0]
        self.overturn(event, first)
        self.play_round(event)
        assert Event.objects.get(pk=event.pk).status == Event.Status.FINISHED
        return event

    def running_event(self):
        in_teams = {"game": "bee-careful", "options": {"teams": True, "bees": 3}}
        event = self.event("Pairs night", {"format": "swiss", "rounds": 2}, bots=2, **in_teams)
        first = self.play_round(event)[0]
        self.overturn(event, first)
        deciding.give_penalty(self.ana, event.pk, first.sides[0], Decimal("0.5"), "Came late")
        announcements.announce(self.ana, event.pk, "Tea is at eight \\ in the «hall».")
        do_due_work()
        return event

    def ladder(self):
        ladder = create_ladder(self.ana, self.club.slug, get_game("beesmart"), LadderTerms("Rungs"))
        for player in self.people:
            joining.join_ladder(player, ladder.pk)
        challenge = challenging.send_challenge(self.ben, ladder.pk, self.ana.pk, NOW)
        challenging.accept_time(self.ana, challenge.pk, None)
        do_due_work()
        match = Challenge.objects.get(pk=challenge.pk).match
        play_on(match.pk, self.time, steps=4)
        queueing.resign(match, self.ana)
        do_due_work()
        challenging.send_challenge(self.people[3], ladder.pk, self.people[2].pk, in_hours(48))
        return ladder

    def casual_table(self, game, seats, options):
        wanted = ["me", *["bot:easy"] * (seats - 1)]
        return open_casual_table(self.guest, get_game(game), wanted, options).pk

    def leave_in_play(self, event):
        """Each is played up to the moment of the backup, so that no deadline is overdue."""
        match_ids = [self.casual_table(*variant) for variant in VARIANTS]
        match_ids += [played.match_id for played in _running(event)]
        until_at = clock.now_ms() + 20_000
        self.play_together(match_ids, until_at=until_at)
        self.time.run(until_at - clock.now_ms())
        assert Match.objects.filter(status="playing").count() == len(match_ids)

    def play_together(self, match_ids, **limit):
        play_together(match_ids, self.time, **limit)
        do_due_work()

    def event(self, name, stage, circuit=None, bots=0, **changes):
        wanted = terms(stage, name=name, description="Line one\n\n\tand *two*", **changes)
        event = organizing.create_event(self.ana, wanted, self.club.slug)
        if circuit:
            add_event(self.ana, circuit.pk, event.pk)
        for player in self.people:
            entering.join_event(player, event.pk)
        if bots:
            organizing.add_bots(self.ana, event.pk, "easy", bots)
        organizing.start_event(self.ana, event.pk)
        do_due_work()
        return event

    def play_round(self, event):
        tables = _running(event)
        self.play_together([played.match_id for played in tables])
        return tables

    def overturn(self, event, played):
        match = Match.objects.get(pk=played.match_id)
        loser = played.sides[1 if match.result.places[0] == 1 else 0]
        seats = match.seat_count // len(played.sides)
        sheet = [SideScore((3 if entry == loser else 1,) * seats) for entry in played.sides]
        change = (self.ana, event.pk, match.pk, sheet, match.revision)
        token = deciding.preview_correction(*change).token
        deciding.correct_result(*change, reason="Outside help", token=token)
        do_due_work()

    def guest_session(self):
        session = SessionStore()
        session[GUEST_KEY] = self.guest.pk
        session.set_expiry(datetime(2200, 1, 1, tzinfo=UTC))  # Django judges it by the real clock.
        session.save()
        return session.session_key


def _running(event):
    return Record(Event.objects.get(pk=event.pk)).running()
