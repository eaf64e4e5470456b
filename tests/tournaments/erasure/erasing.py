"""The workers' part in an erasure, which must leave every match's log whole."""

from tests.support.workers import do_due_work
from tournaments.erasure.people import settle_renaming
from tournaments.matches.verification import differences
from tournaments.players.accounts import delete_player
from tournaments.players.models import Departure, Renaming
from workers.players import settle_departure


def settle():
    for renaming in Renaming.objects.all():
        settle_renaming(renaming.pk)
    while departure := Departure.objects.order_by("pk").first():
        settle_departure(departure.pk)
    do_due_work()
    assert list(differences()) == []


def delete(player):
    delete_player(player)
    settle()
