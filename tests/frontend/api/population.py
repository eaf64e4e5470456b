"""Gives the lists of a `World` something to show."""

from datetime import time

from django.utils.crypto import get_random_string

from games.registry import get_game
from tests.support.rated import finish, recount_all
from tests.tournaments.events.cup import person
from tests.tournaments.ranked.queue.queueing import TEAMS, call
from tournaments.core import clock
from tournaments.fair_play.bans import ban_from_site
from tournaments.fair_play.reports import report_player
from tournaments.matches.lobby import open_casual_table
from tournaments.matches.models import Match
from tournaments.matches.rematches import open_rematch
from tournaments.players.models import Player
from tournaments.ranked.circuits.organizing import create_circuit
from tournaments.ranked.ladders import challenging, joining
from tournaments.ranked.ladders.organizing import create_ladder
from tournaments.ranked.ladders.terms import Terms
from tournaments.ranked.models import RankedHour, SeasonStanding
from tournaments.ranked.queue.tickets import join_queues
from tournaments.ratings.models import Pool, Trophy
from tournaments.ratings.trophies import award


def populate(world):
    """Each call adds to them all."""
    values, people = world.values("running"), world.players
    hero = Player.objects.get(pk=values["suspect_id"])
    winner, loser, cheat = person(), person(), person()
    for pair in ([winner, loser], [hero, winner], [hero, cheat]):
        match = finish(pair)
    recount_all()
    report_player(hero, Match.objects.get(pk=match.pk), cheat.pk, "stalling")
    ban_from_site(Player.objects.get(pk=people["operator"].pk), cheat.pk, "Stalls")
    open_casual_table(winner, get_game("beesmart"), ["me", "open"], {})
    open_rematch(people["entrant"], values["ended_match"])
    key = get_random_string(8)
    award(Trophy.Kind.EVENT, key, {hero.pk: 1}, title="Cup", link="/", won_at=clock.now())

    call([winner, loser])
    join_queues(person(), [TEAMS], "owner")
    RankedHour.objects.create(weekday=1, starts=time(19), time_zone="UTC")
    for player, matches in ((winner, 9), (hero, 1)):
        SeasonStanding.objects.get_or_create(
            season_id=1,
            pool=Pool.objects.get(game="beesmart", variant=""),
            player=player,
            defaults={"points": 120, "matches": matches}
            | dict.fromkeys(["played_at", "counted_at"], clock.now()),
        )
    for player in (winner, loser):
        joining.join_ladder(player, values["ladder_id"])
    challenging.send_challenge(loser, values["ladder_id"], winner.pk, challenging.Offer(now=True))
    create_circuit(people["owner"], world.home.organization.pk, key)
    create_ladder(people["owner"], values["slug"], get_game("beesmart"), Terms(key))
