"""What other results would do to the ratings, by the code that rates. It writes nothing."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Max, prefetch_related_objects

from tournaments.matches.models import Match, Result
from tournaments.ratings.defaults import defaults_for
from tournaments.ratings.formula import Parameters, Skill
from tournaments.ratings.models import Pool, Posting
from tournaments.ratings.pools import variant_of
from tournaments.ratings.replay import Posted, postings_from, rate_in_order, skills_before


@dataclass(frozen=True, slots=True)
class Shift:
    """In whole points. None is no rating."""

    player_id: int
    before: int | None
    after: int | None


def forecast(results: Sequence[Result]) -> list[Shift]:
    """For results in one pool, each with its ended match. Those who would not move are left out."""
    matches = [result.match for result in results]
    first = matches[0]
    pool = Pool.objects.filter(game=first.game, variant=variant_of(first)).first()
    parameters = pool.parameters if pool else defaults_for(first.game, variant_of(first))
    postings, skills = _ledger_since(pool, matches)
    stored = Result.objects.current().filter(match__in=matches)
    before = _outcome(postings, {one.match_id: one for one in stored}, skills, parameters)
    after = _outcome(postings, {one.match_id: one for one in results}, skills, parameters)
    shifts = (Shift(one, before.get(one), after.get(one)) for one in sorted(before | after))
    return [shift for shift in shifts if shift.before != shift.after]


def _ledger_since(
    pool: Pool | None, matches: Sequence[Match]
) -> tuple[list[Posted], dict[int, Skill]]:
    """The postings from the first of these matches on, and their players' skills before it.

    A match with no posting yet comes last, as a void.
    """
    positions = dict(Posting.objects.filter(match__in=matches).values_list("match", "position"))
    end = pool.postings.aggregate(last=Max("position", default=0))["last"] + 1 if pool else 1
    start = min(positions.values(), default=end)
    postings = list(postings_from(pool, start)) if pool else []
    posted = {posting.match_id for posting in postings}
    unposted = [match for match in matches if match.pk not in posted]
    prefetch_related_objects(unposted, "seats")
    postings += [Posted.void(at, match) for at, match in enumerate(unposted, start=end)]
    players = {player for posting in postings for player in posting.players if player}
    return postings, skills_before(pool, start, players) if pool else {}


def _outcome(
    postings: list[Posted],
    results: Mapping[str, Result],
    skills: Mapping[int, Skill],
    parameters: Parameters,
) -> dict[int, int]:
    counted = (
        posting._replace(source=result.source, places=result.places, forfeits=result.forfeits)
        if (result := results.get(posting.match_id))
        else posting
        for posting in postings
    )
    skills = dict(skills)
    deque(rate_in_order(counted, skills, parameters), maxlen=0)
    return {player: round(skill.mu) for player, skill in skills.items()}
