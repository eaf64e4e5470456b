"""A pool's past: duels a minute apart, as the rows that a rebuild reads. They have no logs."""

import json
from dataclasses import replace
from datetime import timedelta
from functools import partial
from random import Random

from openskill.models import BradleyTerryFull

from benchmarks.big_event import create_accounts
from benchmarks.cost import Cost
from benchmarks.scratch_django import copy_into, cost_with_database, vacuum
from benchmarks.suite import Spoiled
from games.registry import get_game
from tournaments.core import clock
from tournaments.matches.models import ID_ALPHABET, ID_LENGTH, Match, Result, Seat
from tournaments.matches.referee.outcome import Source
from tournaments.matches.referee.state import Kind, Status
from tournaments.ratings import ledger, verification
from tournaments.ratings.models import LedgerRow, Posting
from tournaments.ratings.pools import pool_for

PLACES = ([1, 2], [2, 1])


def create_players(number: int) -> list[int]:
    return [player.pk for player in create_accounts(number, "player")]


class History:
    def __init__(self, game_key: str, matches: int, players: list[int]) -> None:
        lots, self._game = Random(matches), get_game(game_key)
        self._players, self._options = players, self._game.settle_options(2, {})
        self.pool = pool_for(self._game, self._options)
        self.duels = [(lots.sample(players, 2), lots.choice(PLACES)) for _ in range(matches)]
        self._store(["".join(lots.choices(ID_ALPHABET, k=ID_LENGTH)) for _ in self.duels])

    def rebuild(self) -> Cost:
        """With new parameters, as after a fit, so that every row of the ledger changes."""
        vacuum()
        self.pool.refresh_from_db()
        parameters = replace(self.pool.parameters, beta=self.pool.parameters.beta + 10)
        return cost_with_database(partial(ledger.rebuild_pool, self.pool.pk, parameters))

    def rate_bare(self) -> None:
        """From a list to a dictionary, keeping no history."""
        model = BradleyTerryFull()
        ratings = {player: model.rating() for player in self._players}
        for (one, other), places in self.duels:
            teams = [[ratings[one]], [ratings[other]]]
            (ratings[one],), (ratings[other],) = model.rate(teams, ranks=list(places))

    def check(self) -> None:
        if LedgerRow.objects.filter(pool=self.pool).count() != 2 * len(self.duels):
            raise Spoiled("The ledger does not have a row for each player of each match.")
        for difference in verification.differences():
            raise Spoiled(difference)

    def _store(self, ids: list[str]) -> None:
        begun_at = clock.now() - timedelta(minutes=len(ids))
        match = Match(
            game=self._game.key,
            rules_version=self._game.version,
            options=self._options,
            seat_count=2,
            kind=Kind.RANKED,
            status=Status.FINISHED,
            revision=1,
            created_at=begun_at,
        )
        ends = (begun_at + timedelta(minutes=number) for number in range(len(ids)))
        copy_into(match, ["id", "ended_at"], zip(ids, ends, strict=True))
        seats = (
            (match_id, number, player)
            for match_id, (players, _) in zip(ids, self.duels, strict=True)
            for number, player in enumerate(players, 1)
        )
        copy_into(Seat(rated=True), ["match", "number", "player"], seats)
        result = Result(
            revision=1,
            source=Source.PLAY,
            scores=[0, 0],
            forfeits=[],
            leavers=[],
            created_at=begun_at,
        )
        places = (places for _, places in self.duels)
        copy_into(result, ["match", "places"], zip(ids, places, strict=True))
        result_of = dict(Result.objects.values_list("match", "pk"))
        postings = (
            (match_id, result_of[match_id], position, json.dumps([[one], [other]]), json.dumps(won))
            for position, (match_id, ((one, other), won)) in enumerate(
                zip(ids, self.duels, strict=True), start=1
            )
        )
        columns = ["match", "result", "position", "sides", "places"]
        copy_into(Posting(pool=self.pool), columns, postings)
        vacuum()
