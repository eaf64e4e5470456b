"""Hands out trophies, for whichever layer holds a contest."""

from collections.abc import Mapping
from datetime import datetime

from django.db import transaction

from tournaments.ratings.models import Trophy


@transaction.atomic
def award(
    kind: Trophy.Kind,
    key: str,
    ranks: Mapping[int, int],
    *,
    title: str,
    link: str,
    won_at: datetime,
) -> None:
    """Makes `ranks`, by player id, the contest's only trophies. So it also repeats and corrects."""
    Trophy.objects.filter(kind=kind, key=key).exclude(player__in=ranks).delete()
    trophies = [
        Trophy(player_id=one, kind=kind, key=key, title=title, rank=rank, link=link, won_at=won_at)
        for one, rank in sorted(ranks.items())
    ]
    Trophy.objects.bulk_create(
        trophies,
        update_conflicts=True,
        unique_fields=["kind", "key", "player"],
        update_fields=["title", "rank", "link", "won_at"],
    )


def revoke(kind: Trophy.Kind, key: str) -> None:
    Trophy.objects.filter(kind=kind, key=key).delete()
