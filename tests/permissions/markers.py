"""Plants a marker in every kind of private place of the world, as its people would."""

import re
from dataclasses import replace
from decimal import Decimal

from allauth.account.models import EmailAddress
from django.http import SimpleCookie
from django.test import Client
from django.urls import reverse

from tests.permissions.world import session_of
from tests.support.people import play_on
from tests.support.workers import do_due_work
from tests.tournaments.events import deciding
from tests.tournaments.events.cup import KNOCKOUT, SWISS, person, terms
from tournaments.entrant_lists.reading import read_entrants
from tournaments.events.actions import over_the_board
from tournaments.events.actions.control import announcements, calls
from tournaments.events.actions.entrants import admissions, bans, importing, members
from tournaments.events.actions.entrants.import_plan import plan_import
from tournaments.events.actions.setup import drafts, organizing
from tournaments.events.actions.setup.stored_terms import terms_of
from tournaments.events.models import Announcement, Claim, EntryPlayer, Event, Sanction, ScoreReport
from tournaments.events.reads.record import Record
from tournaments.events.reads.scoresheets import SideScore
from tournaments.matches.models import Match, Seat
from tournaments.players.models import Player
from tournaments.ranked.circuits.organizing import add_event, create_circuit

MARK = "Zqmark"
_MARKER = re.compile(rf"{MARK}([a-z]+)", re.IGNORECASE)
SHEET = [SideScore((1,)), SideScore((0,))]


def markers_in(text):
    return {label.lower() for label in _MARKER.findall(text)}


def browser_of(player):
    browser = Client()
    browser.cookies = SimpleCookie(session_of(player))
    return browser


def cookie_of(browser):
    return "; ".join(f"{name}={cookie.value}" for name, cookie in browser.cookies.items())


class Planted:
    """`targets` are sets of ids for a visitor to try. `keys` are secrets, which they lack."""

    def __init__(self, world, time):
        self.owner, self.club = world.players["owner"], world.home.organization
        self.time, self.targets, self.keys, self.sessions = time, [], set(), {}
        self.circuit = create_circuit(self.owner, self.club.pk, "Term", is_public=False)
        known = set(Player.objects.values_list("pk", flat=True))
        self.plant_drafts()
        self.plant_by_invitation()
        self.plant_over_the_board()
        self.plant_unlisted()
        self.plant_made_private()
        self.plant_own_data()
        do_due_work()
        self.keys |= set(Claim.objects.exclude(player__in=known).values_list("secret", flat=True))
        self.player_ids = sorted(
            Player.objects.exclude(pk__in=known).filter(bot_level="").values_list("pk", flat=True)
        )
        self.targets += [{"player_id": one} for one in self.player_ids]
        self.targets.append(
            dict.fromkeys(["circuit_id", "public_key"], self.circuit.pk) | {"kind": "circuit"}
        )

    def plant_drafts(self):
        self.aim_at(self.draft("draft"))
        deleted = self.draft("deleted")
        self.aim_at(deleted)
        drafts.delete_draft(self.owner, deleted.pk)

    def plant_by_invitation(self):
        listed = ("claimed", "signedup", "account", "left")
        event = self.published(*listed, stage=SWISS, visibility="invited")
        add_event(self.owner, self.circuit.pk, event.pk)
        child = self.claim(event, "claimed")
        self.sign_up(self.claim(event, "signedup"), "newcomer")
        self.claim(event, "account", browser_of(person("adult")))
        joiner = Client()
        joiner.post(reverse("join-by-code", args=[event.join_code]), {"name": f"{MARK}typed"})
        for label in ("added", "banned"):
            admissions.add_entrant(self.owner, event.pk, f"{MARK}{label}")
        bans.ban_player(self.owner, event.pk, self.player(event, "banned").pk, f"{MARK}reason")
        self.aim_at(drafts.clone_event(self.owner, event.pk, with_entrants=True))

        played, *_ = self.start(event)
        announcements.announce(self.owner, event.pk, f"{MARK}announced")
        deciding.give_penalty(self.owner, event.pk, played.sides[0], Decimal(1), f"{MARK}penalty")
        calls.call_referee(self.player(event, "typed"), event.pk, f"{MARK}call")
        play_on(played.match_id, self.time, steps=4)
        self.resign(played.match_id)
        do_due_work()
        members.substitute_player(
            self.owner, event.pk, self.player(event, "left").pk, f"{MARK}substitute"
        )
        self.aim_at(event)
        self.sessions["child"] = cookie_of(child)
        for browser in (child, joiner):
            self.go_out_and_play(browser)

    def plant_over_the_board(self):
        """One that is finished, so that it counts for the circuit, and one with a report."""
        for labels in (("winner", "loser"), ("reporter", "reported")):
            event = self.published(*labels, visibility="invited", is_over_the_board=True)
            add_event(self.owner, self.circuit.pk, event.pk)
            (played,) = self.start(event)
            if "winner" in labels:
                over_the_board.enter_scores(self.owner, event.pk, played.match_id, SHEET)
            else:
                reporter = self.player(event, "reporter")
                over_the_board.report_scores(reporter, event.pk, played.match_id, SHEET)
            do_due_work()
            self.aim_at(event)

    def plant_unlisted(self):
        """Its address is its key, and so are those of its matches."""
        event = self.published("unlisted", visibility="unlisted")
        joiner = Client()
        joiner.post(reverse("event-join", args=[event.pk]), {"name": f"{MARK}bylink"})
        self.keys |= {event.pk, *(played.match_id for played in self.start(event))}
        self.go_out_and_play(joiner)

    def plant_made_private(self):
        event = self.published("public", "later")
        self.claim(event, "public", browser_of(person("early")))
        self.claim(event, "later", browser_of(person("late")))
        (played,) = self.start(event)
        play_on(played.match_id, self.time, steps=2)
        changed = replace(terms_of(Event.objects.get(pk=event.pk)), visibility="invited")
        organizing.edit_event(self.owner, event.pk, changed)
        self.aim_at(event)

    def plant_own_data(self):
        """An account's address, and the name of a guest who has only played a bot."""
        account = person("addressed")
        address = f"{MARK}address@example.org".lower()
        EmailAddress.objects.create(user=account.user, email=address, verified=True, primary=True)
        guest = Client()
        guest.post(reverse("practice", args=["beesmart"]))
        guest.post(reverse("account"), {"name": f"{MARK}guest"})
        self.keys.add(self.match_of(guest.post(reverse("play-bot", args=["beesmart"]))))
        self.sessions |= {"addressed": session_of(account), "named": cookie_of(guest)}

    # What organizers and players do

    def draft(self, *labels, stage=KNOCKOUT, **changes):
        wanted = terms(stage | {"table_size": 2}, allows_guests=True, **changes)
        event = drafts.draft_event(self.owner, wanted, self.club.slug)
        lines = (f"{MARK}{label},{MARK}{label}mail@example.org" for label in labels)
        listed = read_entrants("\n".join(["Name,Email", *lines]))
        seen = plan_import(self.owner, event, listed).digest
        importing.import_entrants(self.owner, event.pk, listed, seen=seen)
        return event

    def published(self, *labels, **changes):
        return drafts.publish_event(self.owner, self.draft(*labels, **changes).pk)

    def start(self, event):
        organizing.start_event(self.owner, event.pk)
        do_due_work()
        return Record(Event.objects.get(pk=event.pk)).running()

    def player(self, event, label):
        return EntryPlayer.objects.get(event=event, name=f"{MARK}{label}").player

    def claim(self, event, label, browser=None):
        browser, link = browser or Client(), event.claims.get(player=self.player(event, label))
        assert browser.post(link.get_absolute_url()).url == event.get_absolute_url()
        return browser

    def sign_up(self, browser, username):
        fields = {"username": username, "password1": "a long enough password"}
        assert browser.post(reverse("account_signup"), fields).status_code == 302

    def resign(self, match_id):
        loser = Seat.objects.get(match=match_id, number=1).player
        move = {"id": "last", "action": {"type": "resign"}}
        path = reverse("api:act", args=[match_id])
        assert browser_of(loser).post(path, move, "application/json").status_code == 200

    def go_out_and_play(self, browser):
        """Outside the event. Anyone may be sent the link of such a table."""
        against_bot = browser.post(reverse("play-bot", args=["beesmart"]))
        wanted = {"seat_2": "open", "audience": "lobby", "option_pace": "relaxed"}
        in_lobby = browser.post(reverse("new-table", args=["beesmart"]), wanted)
        self.targets += [{"match_id": self.match_of(one)} for one in (against_bot, in_lobby)]

    def match_of(self, response):
        return response.url.split("/")[2]

    def aim_at(self, event):
        """The event with one of each of its parts, and each of its matches."""
        member = EntryPlayer.objects.filter(event=event).order_by("pk").last()
        parts = dict.fromkeys(["entry_id", "entrant_id"], member.entry_id)
        parts["player_id"] = member.player_id
        matches = Match.objects.filter(at_table__table__round__stage__event=event)
        for match in matches.order_by("status"):
            parts |= {"match_id": match.pk, "key": match.at_table.table.key}
            self.targets.append({"match_id": match.pk, "player_id": match.seats.first().player_id})
        for name, rows in (
            ("call_id", event.calls),
            ("announcement_id", Announcement.objects.filter(event=event)),
            ("sanction_id", Sanction.objects.filter(entry__event=event)),
            ("report_id", ScoreReport.objects.filter(entry__event=event)),
        ):
            if row := rows.first():
                parts[name] = row.pk
        whole = {"event_id": event.pk, "kind": "event", "public_key": event.pk}
        self.targets += [whole | parts, parts]
        self.keys.add(event.join_code)
