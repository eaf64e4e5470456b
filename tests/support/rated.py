"""Matches with a given result, made through the real write path, and rated as a worker would."""

from games.registry import get_game
from tournaments.matches.models import Match, Result
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.matches.referee.state import Kind
from tournaments.matches.rulings import rule_result
from tournaments.matches.settling import settle_results
from tournaments.matches.tables import TablePlan, open_tables
from tournaments.players.identity import player_of_user
from tournaments.players.models import User
from tournaments.ratings import ledger, overall
from tournaments.ratings.models import Arrival


def members(*names):
    return [player_of_user(User.objects.create_user(name)) for name in names]


def open_table(players, *, game="beesmart", options=None, kind=Kind.EVENT, listed=True):
    return open_tables([TablePlan(get_game(game), players, options or {}, kind, listed=listed)])[0]


def decide(match, places, source=Source.REFEREE, **outcome):
    """Adds a revision, which nothing has heard of yet."""
    revision = Match.objects.get(pk=match.pk).revision
    scores = (0,) * len(places)
    rule_result(match.pk, Outcome(source, tuple(places), scores, **outcome), replaces=revision)
    return Result.objects.current().get(match=match)


def settle(result):
    settle_results(Result.objects.filter(pk=result.pk), [ledger.note_results])


def rate_all():
    for pool_id in set(Arrival.objects.values_list("pool", flat=True)):
        ledger.rate_arrivals(pool_id)


def recount_all():
    overall.recount()


def correct(match, places, source=Source.REFEREE, **outcome):
    settle(decide(match, places, source, **outcome))
    rate_all()


def finish(players, places=None, **table):
    """A rated match, by default won in seat order."""
    match = open_table(players, **table)
    correct(match, places or range(1, len(players) + 1))
    return match
