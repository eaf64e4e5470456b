"""An event of any size, through the site's own services, with the repetitive steps done in bulk.

Django must be set up before this is imported.
"""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from random import Random
from typing import Any

from django.db import transaction

from games.contract import places
from games.registry import get_game
from tournaments.core import clock
from tournaments.events.actions.setup import organizing
from tournaments.events.changes import changing
from tournaments.events.driver.advance import advance_event
from tournaments.events.entries.roster import enter
from tournaments.events.models import Event
from tournaments.events.settings.terms import Terms
from tournaments.matches.journal import Journal
from tournaments.matches.models import Match, Result
from tournaments.matches.referee.commands import Rule
from tournaments.matches.referee.decide import decide
from tournaments.matches.referee.draft import Draft
from tournaments.matches.referee.outages import Uptime
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.matches.store import append_drafts, read_entries
from tournaments.matches.tables import terms_of
from tournaments.players.models import Player, User


def create_accounts(count: int, prefix: str) -> list[Player]:
    """They are called PREFIX1, PREFIX2 and so on, and have no password."""
    users = User.objects.bulk_create(User(username=f"{prefix}{n}") for n in range(1, count + 1))
    return Player.objects.bulk_create(Player(name=user.username, user=user) for user in users)


def schedule_event(
    organizer: Player,
    entrants: Sequence[Player],
    stage: Mapping[str, Any],
    game: str = "bee-careful",
    **terms: Any,
) -> Event:
    """It is an hour away and has no breaks, unless `terms`, which are fields of `Terms`, differ."""
    usual: dict[str, Any] = {"starts_at": clock.now() + timedelta(hours=1), "break_s": 0}
    named = Terms(f"Open for {len(entrants):,}", get_game(game), [stage], **usual | terms)
    event = organizing.create_event(organizer, named)
    add_entrants(event.pk, entrants)
    return event


def add_entrants(event_id: str, entrants: Sequence[Player]) -> None:
    with changing(event_id) as event:
        enter(event, [[player] for player in entrants])


def start_event(organizer: Player, event_id: str) -> None:
    """Also opens the first round, without waiting for a worker."""
    organizing.start_event(organizer, event_id)
    advance_event(event_id)


def running_matches(event_id: str) -> list[Match]:
    """In the order of the tables."""
    at_tables = Match.objects.filter(at_table__table__round__stage__event=event_id)
    return list(at_tables.filter(ended_at=None).order_by("at_table"))


def chance_outcome(match: Match, lots: Random) -> Outcome:
    scores = lots.sample(range(10), match.seat_count)
    return Outcome(Source.REFEREE, places([(score,) for score in scores]), tuple(scores))


def rule_by_chance(matches: Sequence[Match], lots: Random) -> None:
    """In one statement, as a web process commits the moves that come together."""
    append_drafts([(match.pk, _ruling(match, lots)) for match in matches])


@transaction.atomic
def end_matches(matches: Sequence[Match], lots: Random) -> None:
    """Rules each by chance. They count as settled, so neither the driver nor a rater is told."""
    rule_by_chance(matches, lots)
    Result.objects.filter(match__in=matches).update(due_at=None)


def _ruling(match: Match, lots: Random) -> Draft:
    journal, now_at = Journal(match.pk, terms_of(match)), clock.now_ms()
    journal.adopt(journal.follow(read_entries(match.pk)))
    return decide(journal.state, Rule(chance_outcome(match, lots), 0), now_at, Uptime(now_at))
