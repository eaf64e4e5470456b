"""A player's own notices, for a program that asks instead of listening."""

from django.db.models import QuerySet

from tournaments import clock
from tournaments.notices.models import Notice
from tournaments.players.models import Player


def notices_of(player: Player) -> QuerySet[Notice]:
    return player.notices.filter(expires_at__gt=clock.now()).order_by("-pk")


def see_notice(actor: Player, notice_id: int) -> Notice:
    notice = actor.notices.get(pk=notice_id)
    notice.seen_at = notice.seen_at or clock.now()
    notice.save(update_fields=["seen_at"])
    return notice
