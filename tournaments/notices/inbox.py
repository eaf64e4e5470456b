"""A player's own notices, for a program that asks instead of listening."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from tournaments.core import clock
from tournaments.notices.models import Notice
from tournaments.notices.words import in_words
from tournaments.players.models import Player


def notices_of(player: Player) -> QuerySet[Notice]:
    return player.notices.filter(expires_at__gt=clock.now()).order_by("-pk")


def see_notice(actor: Player, notice_id: int) -> Notice:
    notice = actor.notices.get(pk=notice_id)
    notice.seen_at = notice.seen_at or clock.now()
    notice.save(update_fields=["seen_at"])
    return notice


def read_notices(notices: Iterable[Notice]) -> list[dict[str, Any]]:
    """As a program is given them, each with its `text` in words."""
    notices = list(notices)
    fields = ("id", "kind", "path", "facts", "created_at", "seen_at")
    return [
        {"text": text, **{field: getattr(notice, field) for field in fields}}
        for notice, text in zip(notices, in_words(one.message for one in notices), strict=True)
    ]
