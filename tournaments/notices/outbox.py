"""Sends notices to players, and tells open pages that they are out of date."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

from django.conf import settings

from tournaments.core import clock
from tournaments.core.broadcasts import broadcast
from tournaments.messages import Message
from tournaments.notices.models import MailState, Notice
from tournaments.players.models import Player

NOTICES_GROUP = "notices"
NEWS_LASTS = timedelta(days=1)


def page_group(subject: str) -> str:
    return f"page.{subject.replace(':', '.')}"


def send_notices(notices: Iterable[Notice]) -> None:
    """Each reaches its player's sockets, now or on connecting, until it is seen or expires.

    One with a letter is mailed too.
    """
    notices, now = list(notices), clock.now()
    for notice in notices:
        if notice.letter and settings.SENDS_MAIL:
            notice.due_at, notice.mail_state = now, MailState.WAITING
    Notice.objects.bulk_create(notices)
    announce({notice.player_id for notice in notices})


def notify(
    player_ids: Iterable[int],
    kind: str,
    message: Message,
    path: str = "",
    *,
    facts: Mapping[str, object] | None = None,
    lasts: timedelta = NEWS_LASTS,
    by_mail: bool = False,
) -> None:
    """Sends the same notice to each of these players."""
    same = {"kind": kind, "message": message, "path": path, "facts": facts or {}}
    letter, until = message if by_mail else None, clock.now() + lasts
    send_notices(
        Notice(player_id=one, letter=letter, expires_at=until, **same) for one in player_ids
    )


def retract_notices(players: Iterable[Any], *, path: str, kinds: Iterable[str] = ()) -> None:
    """What these players were told about one page is no longer true: it is not shown or mailed."""
    now = clock.now()
    standing = Notice.objects.filter(player__in=players, path=path, expires_at__gt=now)
    (standing.filter(kind__in=kinds) if kinds else standing).update(expires_at=now)


def forward_notices(former: Player, successor: Player, *, paths: Iterable[str]) -> None:
    """What still holds of these pages is told again, to the same person as another player."""
    standing = former.notices.filter(path__in=paths, expires_at__gt=clock.now())
    if standing.update(player=successor, seen_at=None):
        announce({successor.pk})


def announce(player_ids: set[int]) -> None:
    """Has the web processes look at once for these players' notices and seats."""
    if player_ids:
        broadcast(NOTICES_GROUP, {"type": "notices.changed", "players": list(player_ids)})


def mark_seen(players: Iterable[Any], *, path: str) -> None:
    """Withdraws what these players have yet to be told about one page."""
    Notice.objects.filter(player__in=players, path=path, seen_at=None).update(seen_at=clock.now())


def refresh_pages(subject: str) -> None:
    """Pages marked `data-live="SUBJECT"` fetch themselves again. Nothing else is sent."""
    broadcast(page_group(subject), {"type": "page.changed"}, dated=True)
