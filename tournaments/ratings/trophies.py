"""Hands out trophies, for whichever layer holds a contest."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db import transaction

from tournaments.core import clock
from tournaments.messages import Wording
from tournaments.notices.models import Notice
from tournaments.notices.outbox import retract_notices, send_notices
from tournaments.players.models import Player
from tournaments.ratings.models import Trophy

PASSED_ON = "trophy-passed-on"
"""The kind of notice."""
WORTH_TELLING = timedelta(days=14)

_PASSED_ON = Wording(
    "trophy.passed-on", "The results of {title} have changed. You now have {rank:ordinal} place."
)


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
    held = Trophy.objects.filter(kind=kind, key=key)
    if before := dict(held.values_list("player", "rank")):
        _tell_of_changes(before, ranks, title, link)
    held.exclude(player__in=ranks).delete()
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


def _tell_of_changes(
    before: Mapping[int, int], after: Mapping[int, int], title: str, link: str
) -> None:
    changed = [one for one in {*before, *after} if before.get(one) != after.get(one)]
    if not changed:
        return
    retract_notices(changed, path=link, kinds=[PASSED_ON])
    present = Player.objects.filter(pk__in=changed, deleted_at=None, bot_level="")
    send_notices(
        Notice(
            player=player,
            kind=PASSED_ON,
            message=_PASSED_ON(title=title, rank=after[player.pk]),
            path=link,
            expires_at=clock.now() + WORTH_TELLING,
        )
        for player in present.filter(pk__in=after).order_by("pk")
    )
