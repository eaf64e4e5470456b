"""What a site's people would miss, read through today's models. Each figure is a line of text.

A later release may add a kind of figure, and must go on giving the stored ones.
"""

import json

from tests.stored_sites.released import digest
from tournaments.events.models import Decision, Event
from tournaments.matches.models import Match
from tournaments.matches.referee.apply import replay
from tournaments.matches.store import read_entries, read_terms
from tournaments.ranked.circuits.table import table_of
from tournaments.ranked.models import Circuit, Ladder, SeasonStanding
from tournaments.ratings.models import Rating, Trophy


def read():
    return {
        "matches": [_match(match) for match in Match.objects.all()],
        "events": [
            f"{event.name}, {event.status}: entry {entry.pk} has rank {entry.rank}"
            for event in Event.objects.all()
            for entry in event.entries.all()
        ],
        "corrections": [
            f"{one.table_match.match_id}, revision {one.revision}"
            for one in Decision.objects.corrections().all()
        ],
        "ratings": [
            f"{one.player.name} in {one.pool.key}: {one.mu:.4f}, {one.sigma:.4f}"
            for one in Rating.objects.select_related("player", "pool")
        ],
        "seasons": [
            f"{one.player.name} in season {one.season_id}: {one.points}, rank {one.final_rank}"
            for one in SeasonStanding.objects.all()
        ],
        "ladders": [
            f"{ladder.name}: {', '.join(rung.player.name for rung in ladder.rungs.all())}"
            for ladder in Ladder.objects.all()
        ],
        "circuits": [
            f"{circuit.name}: player {row.player_id} has {row.total}"
            for circuit in Circuit.objects.all()
            for row in table_of(circuit)
        ],
        "trophies": [f"{one.player.name}, {one.rank}: {one.title}" for one in Trophy.objects.all()],
    }


def _match(match):
    """With a digest of all that each seat was shown and offered, so that no rule can drift."""
    terms, shown = read_terms(match.pk), []
    for state in replay(terms, read_entries(match.pk)):
        if state.has_started:
            asks = [(ask.seat, ask.deadline_ms) for ask in state.asks]
            legal = [terms.game.legal(state.play, ask.seat) for ask in state.asks]
            views = [terms.game.view(state.play, seat.number) for seat in state.seats]
            shown.append([asks, legal, views])
    result = match.result
    outcome = f", places {result.places}, scores {result.scores}" if result else ""
    rules = f"{match.game} {match.rules_version} {match.rules.variant(match.options)}".strip()
    seen = digest(json.dumps(shown, sort_keys=True))
    return f"{match.pk}, {rules}: {match.status} after {match.head}{outcome}, shown {seen}"
