"""Moderators for tests, and the workers' part in what they decide."""

from django.contrib.auth.models import Permission
from django.test import Client

from games.registry import get_game
from tests.support.rated import finish, rate_all, settle
from tests.tournaments.events.cup import person, terms
from tournaments.core import clock
from tournaments.erasure.people import settle_renaming
from tournaments.events.actions.setup import organizing
from tournaments.events.actions.setup.recurring import create_next
from tournaments.events.models import Recurrence
from tournaments.fair_play.models import Expulsion
from tournaments.matches.models import Match, Result
from tournaments.matches.referee.state import Kind
from tournaments.organizations import founding
from tournaments.players.models import Departure, Renaming
from tournaments.ranked.circuits import organizing as circuits
from tournaments.ranked.ladders.organizing import create_ladder
from tournaments.ranked.ladders.terms import Terms
from workers.fair_play import settle_expulsion
from workers.players import settle_departure

DAY_MS = 86_400_000


def appoint(name):
    player = person(name)
    player.user.user_permissions.add(Permission.objects.get(codename="moderate"))
    return player


def browser(player=None):
    client = Client()
    if player:
        client.force_login(player.user)
    return client


def ended(*players, **table):
    return Match.objects.get(pk=finish(players, **{"kind": Kind.RANKED} | table).pk)


def work():
    for model, task in [
        (Departure, settle_departure),
        (Expulsion, settle_expulsion),
        (Renaming, settle_renaming),
        (Recurrence, create_next),
    ]:
        for row in model.objects.filter(due_at__lte=clock.now()).order_by("pk"):
            task(row.pk)
    for result in Result.objects.order_by("pk"):
        settle(result)
    rate_all()


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def heard(player):
    return " ".join(notice.text for notice in player.notices.filter(expires_at__gt=clock.now()))


def club_of(owner):
    club = founding.create_organization(owner, "Rude club")
    event = organizing.create_event(owner, terms(name="Rude night", repeats="weekly"), club.slug)
    ladder = create_ladder(owner, club.slug, get_game("beesmart"), Terms("Rude ladder"))
    return club, event, ladder, circuits.create_circuit(owner, club.pk, "Rude circuit")
