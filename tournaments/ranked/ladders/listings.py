"""Lists of ladders, and of what one player has on them."""

from collections import defaultdict
from typing import Any

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery

from tournaments.organizations.roles import STAFF_ROLES
from tournaments.players.models import Player
from tournaments.ranked.ladders.changes import involving
from tournaments.ranked.models import Challenge, Ladder, LadderInvitation, Move, Rung

FORM_LENGTH = 5
FORM_LOOKS_BACK = 1000


def ladders(viewer: Player | None) -> QuerySet[Ladder]:
    """A hidden one is for its staff and, while it is open, for those who are on it."""
    is_shown = Q(hidden_at=None)
    if viewer:
        staffed = viewer.memberships.filter(role__in=STAFF_ROLES).values("organization")
        is_shown |= Q(organization__in=staffed)
        is_shown |= Q(pk__in=viewer.rungs.values("ladder"), closed_at=None)
    return described(viewer).filter(is_shown)


def described(player: Player | None) -> QuerySet[Ladder]:
    """Each with its `size`, its `leader`'s name and the player's `place`. Theirs come first."""
    rungs = Rung.objects.filter(ladder=OuterRef("pk"))
    every = Ladder.objects.select_related("organization__personal_of").annotate(
        size=Count("rungs"),
        leader=Subquery(rungs.filter(place=1).values("player__name")),
        place=Subquery(rungs.filter(player=player.pk if player else 0).values("place")),
    )
    return every.order_by(F("closed_at").desc(nulls_first=True), "place", "-size", "pk")


def open_challenges_of(player: Player) -> QuerySet[Challenge]:
    unended = Challenge.objects.filter(involving(player), ended_at=None)
    return unended.select_related("ladder", "challenger", "defender").order_by("pk")


def recent_form(ladder: Ladder) -> dict[int, list[bool]]:
    """For each player, whether they won their last few decided challenges, the latest first."""
    form: dict[int, list[bool]] = defaultdict(list)
    decided = ladder.challenges.exclude(winner=None).order_by("-ended_at")
    for *pair, winner in decided.values_list("challenger", "defender", "winner")[:FORM_LOOKS_BACK]:
        for player in pair:
            if len(form[player]) < FORM_LENGTH:
                form[player].append(player == winner)
    return form


def ladder_data_of(player: Player) -> dict[str, list[Any]]:
    """For the account's export, in which nobody else appears."""
    challenges = Challenge.objects.filter(involving(player)).order_by("pk")
    moves = ("ladder", "kind", "from_place", "to_place", "created_at")
    return {
        "places": list(player.rungs.values("ladder", "place", "time_zone")),
        "moves": list(Move.objects.filter(player=player).order_by("pk").values(*moves)),
        "vacations": list(player.vacations.values("ladder", "starts_at", "ends_at")),
        "invitations": list(
            LadderInvitation.objects.filter(player=player).values("ladder", "status", "changed_at")
        ),
        "challenges": [
            {
                "ladder": one.ladder_id,
                "was_challenger": one.challenger_id == player.pk,
                "created_at": one.created_at,
                "offered_times": one.offered_times if one.offered_by_id == player.pk else [],
                "starts_at": one.starts_at,
                "ending": one.ending,
                "won": one.winner_id == player.pk,
            }
            for one in challenges
        ],
    }
