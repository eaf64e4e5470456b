"""What other results would do to the ratings, by the code that rates. It writes nothing."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Max

from tournaments.matches.models import Match, Result
from tournaments.ratings.defaults import defaults_for
from tournaments.ratings.formula import Parameters, Skill
from tournaments.ratings.models import Pool, Posting
from tournaments.ratings.pools import variant_of
from tournaments.ratings.rated_sides import RatedSides, rated_sides_of, revise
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
    as_stored = Match.objects.prefetch_related("results", "seats__player")
    stored = as_stored.in_bulk([match.pk for match in matches])
    now = rated_sides_of(list(stored.values()))
    then = {one.match_id: revise(now[one.match_id], stored[one.match_id], one) for one in results}
    start, postings = _postings_since(pool, matches)
    sides = [side for posting in postings for side in posting.sides]
    sides += [side for rated in (*now.values(), *then.values()) for side in rated.sides]
    players = {player for side in sides for player in side}
    skills = skills_before(pool, start, players) if pool else {}
    before, after = (_outcome(postings, rated, skills, parameters) for rated in (now, then))
    shifts = (Shift(one, before.get(one), after.get(one)) for one in sorted(before | after))
    return [shift for shift in shifts if shift.before != shift.after]


def _postings_since(pool: Pool | None, matches: Sequence[Match]) -> tuple[int, list[Posted]]:
    """The position of the first of these matches, and the postings from there on.

    A match with no posting yet comes last, as a void.
    """
    positions = dict(Posting.objects.filter(match__in=matches).values_list("match", "position"))
    end = pool.postings.aggregate(last=Max("position", default=0))["last"] + 1 if pool else 1
    start = min(positions.values(), default=end)
    postings = list(postings_from(pool, start)) if pool else []
    posted = {posting.match_id for posting in postings}
    unposted = [match for match in matches if match.pk not in posted]
    for position, match in enumerate(unposted, start=end):
        assert match.ended_at, "The first result ends a match, and corrections keep that time."
        postings.append(Posted(position, match.pk, match.ended_at, (), ()))
    return start, postings


def _outcome(
    postings: list[Posted],
    rated: Mapping[str, RatedSides],
    skills: Mapping[int, Skill],
    parameters: Parameters,
) -> dict[int, int]:
    counted = (
        posting._replace(sides=new.sides, places=new.places)
        if (new := rated.get(posting.match_id))
        else posting
        for posting in postings
    )
    skills = dict(skills)
    deque(rate_in_order(counted, skills, parameters), maxlen=0)
    return {player: round(skill.mu) for player, skill in skills.items()}
