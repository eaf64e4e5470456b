"""Every change to a ladder holds its lock, and then that of the challenge concerned."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q, QuerySet

from games.refusal import Refusal
from tournaments.notices.outbox import refresh_pages
from tournaments.players.models import Player
from tournaments.ranked.models import Challenge, Ladder, Rung


@contextmanager
def changing(ladder_id: str) -> Iterator[Ladder]:
    with transaction.atomic():
        ladder = Ladder.objects.select_for_update(no_key=True).get(pk=ladder_id)
        yield ladder
        refresh_pages(f"ladder:{ladder_id}")


@contextmanager
def changing_challenge(challenge_id: int) -> Iterator[Challenge]:
    """The second lock keeps a result, which only marks the row due, from being overwritten."""
    ladder_id = Challenge.objects.values_list("ladder", flat=True).get(pk=challenge_id)
    with changing(ladder_id) as ladder:
        yield locked_challenges(ladder).get(pk=challenge_id)


def locked_challenges(ladder: Ladder) -> QuerySet[Challenge]:
    challenges = ladder.challenges.select_related("challenger", "defender")
    return challenges.select_for_update(no_key=True, of=["self"])


def involving(*players: Player) -> Q:
    return Q(challenger__in=players) | Q(defender__in=players)


def require_open(ladder: Ladder) -> None:
    if ladder.closed_at:
        raise Refusal("ladder_closed", "This ladder has closed, and its order is final.")


def own_rung(actor: Player, ladder: Ladder) -> Rung:
    require_open(ladder)
    if rung := ladder.rungs.filter(player=actor).first():
        return rung
    raise Refusal("not_entered", "Join the ladder first.")


def chosen_rung(ladder: Ladder, player_id: int) -> Rung:
    require_open(ladder)
    if rung := ladder.rungs.select_related("player").filter(player=player_id).first():
        return rung
    raise Refusal("not_on_ladder", "That player is not on the ladder. Look at it again.")
