"""A site of rated players. Each has its own database, since the overall board spans a site."""

from functools import partial
from random import Random

from django.db import connection
from django.test import Client

from benchmarks.cost import Cost, mean_of
from benchmarks.leaderboard import REQUESTS, Request
from benchmarks.scratch_django import copy_into, cost_with_database, vacuum
from benchmarks.suite import Spoiled
from config.launcher.postgres import NAME as EMPTY_DATABASE
from games.registry import get_game
from tournaments.core import clock
from tournaments.players.models import Player, User
from tournaments.ratings.models import OverallRating, Rating
from tournaments.ratings.overall import overall_score
from tournaments.ratings.pools import pool_for

REQUESTS_TIMED = 5
ONE_BANNED_IN = 100
SIGMA = 100


class RatedSite:
    def __init__(self, size: int) -> None:
        self._database = f"site_{size}"
        _connect_to(EMPTY_DATABASE)
        with connection.cursor() as cursor:
            cursor.execute(f"CREATE DATABASE {self._database} TEMPLATE {EMPTY_DATABASE}")
        _connect_to(self._database)
        _populate(size)
        shown = Rating.objects.filter(player__banned_at=None)
        self._last_rank = shown.count()
        self._signed_in = Client()
        self._signed_in.force_login(User.objects.get(player=shown.earliest("mu").player_id))

    def time_requests(self) -> dict[str, Cost]:
        _connect_to(self._database)
        costs = {}
        for name, request in REQUESTS.items():
            send = partial(self._send, request)
            send()  # A web process keeps its connections, so their caches are warm.
            costs[name] = mean_of([cost_with_database(send) for _ in range(REQUESTS_TIMED)])
        return costs

    def _send(self, request: Request) -> None:
        response = (self._signed_in if request.is_signed_in else Client()).get(request.path)
        text = response.content.decode()
        if response.status_code != 200 or text.count("rated-") < 50:
            raise Spoiled(f"{request.path} answered {response.status_code}, with no full board.")
        if request.is_signed_in and str(self._last_rank) not in text.replace(",", ""):
            raise Spoiled(f"{request.path} did not tell the last player their rank.")


def _connect_to(database: str) -> None:
    connection.close()
    connection.settings_dict["NAME"] = database


def _populate(size: int) -> None:
    lots, now, game = Random(size), clock.now(), get_game("beesmart")
    ratings = {number: lots.gauss(1500, 200) for number in range(1, size + 1)}
    copy_into(User(), ["id", "username"], ((one, f"rated-{one}") for one in ratings))
    players = ((one, one, f"rated-{one}", None if one % ONE_BANNED_IN else now) for one in ratings)
    copy_into(Player(), ["id", "user", "name", "banned_at"], players)
    pool = pool_for(game, game.settle_options(2, {}))
    rating = Rating(pool=pool, sigma=SIGMA, matches=20, played_at=now)
    copy_into(rating, ["player", "mu"], ratings.items())
    scores = ((one, overall_score([(mu, SIGMA)])) for one, mu in ratings.items())
    copy_into(OverallRating(), ["player", "score"], scores)
    vacuum()
