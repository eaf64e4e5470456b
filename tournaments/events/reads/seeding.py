"""The order of a first stage's field."""

from collections import deque
from collections.abc import Collection, Mapping
from statistics import fmean

from tournaments.events.models import Event
from tournaments.events.reads.lineups import Lineup, read_roster
from tournaments.ratings.pools import ratings_of


def seed_order(event: Event) -> list[int]:
    teams = read_roster(event).values()
    return [team.id for team in in_seed_order(teams, strengths(event, teams))]


def strengths(event: Event, teams: Collection[Lineup]) -> dict[int, float]:
    """The rating of each entry that has one. A team has the mean of those it has."""
    players = [player.pk for team in teams for player in team.players]
    ratings = ratings_of(
        event.rules, event.options, players, is_over_the_board=event.is_over_the_board
    )
    known = {
        team.id: [ratings[player.pk] for player in team.players if player.pk in ratings]
        for team in teams
    }
    return {entry: fmean(values) for entry, values in known.items() if values}


def in_seed_order(teams: Collection[Lineup], ratings: Mapping[int, float]) -> list[Lineup]:
    """A seed set by hand stays put. The rest go by rating, and the unrated as they joined."""
    ranked = sorted(teams, key=lambda team: -ratings.get(team.id, float("-inf")))
    free = deque(team for team in ranked if team.entry.hand_seed is None)
    fixed = (team for team in ranked if team.entry.hand_seed is not None)
    order: list[Lineup] = []
    for team in sorted(fixed, key=lambda team: team.entry.hand_seed or 0):
        while free and len(order) + 1 < (team.entry.hand_seed or 0):
            order.append(free.popleft())
        order.append(team)
    return [*order, *free]
