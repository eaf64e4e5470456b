"""What an event tells its entrants, on the site and by mail."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from tournaments.core import clock
from tournaments.events.models import Event
from tournaments.events.reads.lineups import Lineup
from tournaments.messages import Message, Moment, Wording
from tournaments.notices.models import Notice
from tournaments.notices.outbox import NEWS_LASTS, retract_notices, send_notices

_STARTS = Wording("event.letter-with-start", "{news}\n\nIt starts on {start}.")


@dataclass(frozen=True, slots=True)
class News:
    kind: str
    message: Message
    """It names no time, since it may be read much later and in any zone."""
    starts_at: datetime | None = None
    """What it looks forward to. After that it is neither shown nor mailed."""
    by_mail: bool = False


def tell(event: Event, told: Iterable[tuple[Lineup, News]], replacing: Iterable[str] = ()) -> None:
    """It replaces the event's earlier news to the same people: all, or that of some kinds.

    Nobody hears of a draft, which they cannot open.
    """
    notices = [notice_of(event, player.pk, news) for team, news in told for player in team.people]
    if notices and not event.is_draft:
        players = [notice.player_id for notice in notices]
        retract_notices(players, path=event.get_absolute_url(), kinds=replacing)
        send_notices(notices)


def tell_all(
    event: Event, teams: Iterable[Lineup], news: News, replacing: Iterable[str] = ()
) -> None:
    tell(event, ((team, news) for team in teams), replacing)


def notice_of(event: Event, player_id: int, news: News) -> Notice:
    now = clock.now()
    facts: dict[str, object] = {"event": event.pk}
    letter = news.message
    if news.starts_at:
        facts["starts_at"] = news.starts_at.isoformat()
        facts["ms_left"] = clock.to_ms(news.starts_at) - clock.to_ms(now)
        letter = _STARTS(news=letter, start=Moment(clock.to_ms(news.starts_at), event.time_zone))
    return Notice(
        player_id=player_id,
        kind=news.kind,
        message=news.message,
        path=event.get_absolute_url(),
        facts=facts,
        letter=letter if news.by_mail else None,
        expires_at=news.starts_at or max(now, event.starts_at) + NEWS_LASTS,
    )
