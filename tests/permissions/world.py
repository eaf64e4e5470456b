"""Two organizations with an event of every sort, and a signed-in browser for each role."""

from dataclasses import dataclass
from decimal import Decimal
from types import SimpleNamespace

from allauth.account.internal.flows.login import record_authentication
from django.conf import settings
from django.test import Client

from games.registry import get_game
from tests.permissions.rows import ACCOUNTS
from tests.support.rated import finish, recount_all
from tests.tournaments.events import deciding
from tests.tournaments.events.cup import person, terms
from tests.tournaments.ranked.ladders.club import in_hours
from tournaments.core import clock
from tournaments.events.actions import over_the_board
from tournaments.events.actions.control import announcements, calls, pausing
from tournaments.events.actions.entrants import admissions, attendance, entering
from tournaments.events.actions.setup import organizing
from tournaments.events.decisions.corrections import Correction
from tournaments.events.decisions.deciding import preview
from tournaments.events.decisions.reinstatements import Reinstatement
from tournaments.events.decisions.undoing import undo_of
from tournaments.events.driver.advance import advance_event
from tournaments.events.models import Entry, Event
from tournaments.events.reads.record import Record
from tournaments.events.reads.scoresheets import SideScore
from tournaments.fair_play.reports import report_player
from tournaments.matches import lobby
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.matches.referee.state import Kind
from tournaments.matches.rulings import rule_result
from tournaments.messages import AS_WRITTEN
from tournaments.notices.opt_outs import choice_path
from tournaments.organizations import founding, invitations
from tournaments.organizations.models import Organization
from tournaments.players.bot_accounts import create_bot
from tournaments.players.guests import create_guest
from tournaments.players.identity import GUEST_KEY
from tournaments.players.models import Player, User
from tournaments.players.personal_tokens import create_token
from tournaments.ranked.circuits.organizing import add_event, create_circuit
from tournaments.ranked.ladders import challenging, joining
from tournaments.ranked.ladders.organizing import create_ladder, invite_player
from tournaments.ranked.ladders.terms import Terms as LadderTerms
from tournaments.ranked.seasons.turnover import open_first_season

HOME, FOREIGN = "Hereabouts", "Elsewhere"
"""In the names of everything that belongs to each organization."""


@dataclass
class Club:
    organization: Organization
    own: dict
    events: dict

    def values(self, event):
        return self.own | self.events[event]


class World:
    def __init__(self):
        self.players = {role: person(role) for role in sorted(ACCOUNTS)}
        User.objects.filter(username__in=ACCOUNTS).update(password="usable, but never typed")
        for player in self.players.values():
            player.user.refresh_from_db()
        self.players |= {"guest": create_guest("Guest"), "anonymous": None}
        User.objects.filter(username="operator").update(is_staff=True, is_superuser=True)
        owner, entrant = self.players["owner"], self.players["entrant"]
        self.home = found(owner, entrant, HOME, self.players["stranger"])
        self.foreign = found(self.players["rival"], person(FOREIGN), FOREIGN, person())
        for role in ("organizer", "referee", "member"):
            self.home.organization.memberships.create(player=self.players[role], role=role)
        self.sessions = {role: session_of(player) for role, player in self.players.items()}

        open_first_season()
        game = get_game("beesmart")
        ended = lobby.open_casual_table(entrant, game, ["me", "bot:easy"], {})
        rule_result(ended.pk, Outcome(Source.REFEREE, (1, 2), scores=(1, 0)), replaces=0)
        suspect = person()
        reported = finish([entrant, suspect], kind=Kind.CASUAL)
        reported.refresh_from_db()
        pair = [person(), person()]
        rated = finish(pair)
        recount_all()
        self.shared = {
            "rated_match": rated.pk,
            "rated_id": pair[0].pk,
            "suspect_id": suspect.pk,
            "reported_match": reported.pk,
            "fair_play_report": report_player(entrant, reported, suspect.pk, "stalling").pk,
            "game": game.key,
            "open_match": lobby.open_casual_table(entrant, game, ["me", "open"], {}).pk,
            "ended_match": ended.pk,
            "mail_key": choice_path(entrant).split("/")[2],
            "secret": "wrong",
            "kind": "events",
            **programs(entrant),
            "uidb36": "0",
            **ladder(self.home.organization, owner, entrant, game),
            "invited_id": self.players["member"].pk,
        }
        admissions.add_entrant(owner, self.home.events["scheduled"]["event_id"], "@member")
        invite_player(owner, self.shared["ladder_id"], "member")

    def values(self, event):
        return self.shared | self.home.values(event)


def programs(entrant):
    bot, _ = create_bot(entrant, "Buzz")
    create_token(entrant, "Script", ["read"])
    notice = entrant.notices.create(
        kind="news", message=AS_WRITTEN(text="News"), expires_at=clock.now()
    )
    return {"bot_id": bot.pk, "token_id": entrant.tokens.get().pk, "notice_id": notice.pk}


def found(owner, entrant, name, invitee):
    organization = founding.create_organization(owner, name)
    staff = organization.memberships.create(player=person(f"{name}-staff"), role="referee")
    own = {
        "slug": organization.slug,
        "staff_id": staff.player_id,
        "invitation_id": invitations.invite_by_name(
            owner, organization.pk, "referee", invitee.user.username
        ).pk,
        "invitation_secret": invitations.invite_by_link(owner, organization.pk, "referee"),
    }
    sorts = {"scheduled": with_applicant, "running": running, "board": board}
    events = {sort: hold(organization, owner, entrant) for sort, hold in sorts.items()}
    own["circuit_id"] = create_circuit(owner, organization.pk, f"{name} circuit").pk
    add_event(owner, own["circuit_id"], events["scheduled"]["event_id"])
    return Club(organization, own, events)


# Each of these holds an event, and gives the values that name it and its parts.


def scheduled(organization, owner, entrant, **changes):
    changes |= {"name": f"{organization} cup", "allows_guests": True}
    event = organizing.create_event(owner, terms(**changes), organization.slug)
    entry = entering.join_event(entrant, event.pk)
    guest = admissions.add_entrant(owner, event.pk, f"{organization} guest")
    values = {
        "event_id": event.pk,
        "entry_id": entry.pk,
        "guest_entry_id": guest.id,
        "player_id": guest.players[0].pk,
        "code": event.join_code,
        "claim_secret": event.claims.get().secret,
    }
    if not event.is_over_the_board:
        organizing.add_bots(owner, event.pk, "easy", 4)
    return values


def with_applicant(organization, owner, entrant):
    values = scheduled(organization, owner, entrant)
    event = Event.objects.filter(pk=values["event_id"])
    event.update(needs_approval=True)
    applicant, banned = (create_guest(f"{organization} {word}") for word in ("new", "rude"))
    organization.bans.create(player=banned, created_by=owner, created_at=clock.now())
    attendance.check_in_entries(owner, values["event_id"], [values["guest_entry_id"]])
    pending = entering.join_event(applicant, values["event_id"])
    return values | {"pending_id": pending.pk, "banned_id": banned.pk, "double_id": applicant.pk}


def started(values, owner):
    """The entrant's table comes first."""
    organizing.start_event(owner, values["event_id"])
    advance_event(values["event_id"])
    playing = Record(Event.objects.get(pk=values["event_id"])).running()
    return sorted(playing, key=lambda played: values["entry_id"] not in played.sides)


def running(organization, owner, entrant):
    values = scheduled(organization, owner, entrant)
    own, paused, ended = started(values, owner)
    by_owner = (owner, values["event_id"])
    pausing.pause_table(*by_owner, paused.match_id, f"{organization} is at tea")
    change = (*by_owner, ended.match_id, [SideScore((1,)), SideScore((0,))], 0)
    token = deciding.preview_correction(*change).token
    missed = create_guest(f"{organization} late")
    missed.left_out.create(
        event_id=values["event_id"],
        name=missed.name,
        former_entry=0,
        reason="not-checked-in",
        created_at=clock.now(),
    )
    values |= {
        "left_out_id": missed.pk,
        "number": 1,
        "key": own.table.key,
        "match_id": own.match_id,
        "paused_id": paused.match_id,
        "correction_id": deciding.correct_result(*change, reason="Why", token=token).pk,
        "call_id": calls.call_referee(entrant, values["event_id"]).pk,
        "sanction_id": deciding.give_penalty(*by_owner, paused.sides[0], Decimal(1), "Why").pk,
        "announcement_id": announcements.announce(*by_owner, "Welcome").pk,
    }
    values["decision_id"] = values["correction_id"]
    for entry, status in zip(ended.sides, ("away", "withdrawn"), strict=True):
        Entry.objects.filter(pk=entry).update(status=status)
        values[f"{status}_id"] = entry
    changes = {
        "void_token": Correction(own.match_id, None, 0),
        "undo_token": undo_of(values["event_id"], values["decision_id"]),
        "return_token": Reinstatement((values["withdrawn_id"],)),
    }
    values |= {name: preview(*by_owner, change).token for name, change in changes.items()}
    return values


def board(organization, owner, entrant):
    values = scheduled(organization, owner, entrant, is_over_the_board=True)
    (played,) = started(values, owner)
    reporter, sheet = Player.objects.get(pk=values["player_id"]), [SideScore((1,)), SideScore((0,))]
    report = over_the_board.report_scores(reporter, values["event_id"], played.match_id, sheet)
    # So that they can report anew as well as answer.
    report.disputers = [entrant.entered.get(event=values["event_id"]).pk]
    report.save()
    return values | {"match_id": played.match_id, "report_id": report.pk}


def ladder(organization, owner, entrant, game):
    ladder_id = create_ladder(owner, organization.slug, game, LadderTerms("Ladder")).pk
    defender, offer = person(), in_hours(24)
    for player in (defender, entrant):
        joining.join_ladder(player, ladder_id)
    challenge = challenging.send_challenge(entrant, ladder_id, defender.pk, offer)
    challenging.accept_time(defender, challenge.pk, offer.times[0])
    return {"ladder_id": ladder_id, "challenge_id": challenge.pk, "defender_id": defender.pk}


def session_of(player):
    """The cookie of a browser whose password was typed a moment ago."""
    if player is None:
        return ""
    client = Client()
    if player.user:
        client.force_login(player.user)
    session = client.session
    if player.user:
        request = SimpleNamespace(session=session)
        record_authentication(request, player.user, "password", reauthenticated=True)
    else:
        session[GUEST_KEY] = player.pk
    session.save()
    return f"{settings.SESSION_COOKIE_NAME}={session.session_key}"
