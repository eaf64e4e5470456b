"""The order of a first stage's field."""

from collections import deque
from collections.abc import Collection, Mapping
from statistics import fmean

from games.refusal import Refusal
from tournaments.events import audit
from tournaments.events.changes import changing, require_yet_to_start
from tournaments.events.entrants.roster import Lineup, read_roster
from tournaments.events.entrants.selection import chosen_teams, inform
from tournaments.events.models import Entry, Event
from tournaments.events.news import News
from tournaments.events.organizations.roles import require_organizer
from tournaments.messages import Wording
from tournaments.players.models import Player
from tournaments.ratings.pools import ratings_of

_BY_HAND = Wording("entry.seeded", "An organizer has seeded you as number {seed} in {event}.")
_BY_RATING = Wording("entry.seeded-by-rating", "An organizer has seeded you by rating in {event}.")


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


def seed_by_hand(actor: Player, event_id: str, entry_id: int, seed: int | None) -> None:
    """Moves an entry to a seed, and the others up or down. None hands it back to its rating."""
    with changing(event_id) as event:
        require_organizer(actor, event)
        require_yet_to_start(event)
        (team,), order = chosen_teams(event, [entry_id]), seed_order(event)
        if team.id not in order:
            raise Refusal("no_place", f"{team.name} can be seeded once they have a place.")
        if seed is not None and not 1 <= seed <= len(order):
            raise Refusal("bad_seed", f"Give a seed from 1 to {len(order)}.")
        Entry.objects.filter(pk=team.id).update(hand_seed=seed)
        if seed is not None:
            order.remove(team.id)
            order.insert(seed - 1, team.id)
            _keep_positions(event, order)
        how = "by rating" if seed is None else f"as number {seed}"
        text = "Seeded {who} {how}."
        audit.record(actor, event, "entry-seeded", text, who=team.players, how=how, is_public=True)
        word = _BY_HAND(seed=seed, event=event.name) if seed else _BY_RATING(event=event.name)
        inform(event, [team], News("event-seeded", word), is_aside=True)


def seed_by_rating(actor: Player, event_id: str) -> None:
    """Forgets every seed that was set by hand."""
    with changing(event_id) as event:
        require_organizer(actor, event)
        require_yet_to_start(event)
        moved = [team for team in read_roster(event).values() if team.entry.hand_seed]
        if event.entries.exclude(hand_seed=None).update(hand_seed=None):
            audit.record(actor, event, "seeds-reset", "Seeded everyone by rating.", is_public=True)
            word = News("event-seeded", _BY_RATING(event=event.name))
            inform(event, moved, word, is_aside=True)


def _keep_positions(event: Event, order: list[int]) -> None:
    fixed = list(event.entries.filter(pk__in=order).exclude(hand_seed=None))
    for entry in fixed:
        entry.hand_seed = order.index(entry.pk) + 1
    Entry.objects.bulk_update(fixed, ["hand_seed"])
