"""Word from the staff to everyone in an event."""

from django.conf import settings

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.events import news
from tournaments.events.models import Announcement, Event
from tournaments.events.news import News
from tournaments.events.reads.lineups import read_everyone
from tournaments.events.staff_actions import referee_action
from tournaments.events.wording import one_line
from tournaments.messages import Wording
from tournaments.notices.models import Notice
from tournaments.organizations import audit
from tournaments.players.models import Player

KIND = "event-announcement"

_ANNOUNCED = Wording("event.announced", "{event}: {text}")


@referee_action
def announce(actor: Player, event: Event, text: str) -> Announcement:
    """It stays on the event's page, and reaches the entrants on whatever page they have open."""
    event.require_shown()
    if not (text := one_line(text)):
        raise Refusal("text_needed", "Write what you want to announce.")
    most = settings.LIMITS.announcements_a_day
    audit.require_quota(actor, most, "announcements", "announced")
    word = News(KIND, _ANNOUNCED(event=event.name, text=text))
    news.tell_all(event, read_everyone(event), word, replacing=[KIND])
    audit.record(actor, event, "announced", "Announced: {text}", text=text)
    return event.announcements.create(text=text, created_at=clock.now())


@referee_action
def remove_announcement(actor: Player, event: Event, announcement_id: int) -> None:
    """Takes an announcement down.

    Entrants who have yet to be told of it no longer are.
    """
    if found := event.announcements.filter(pk=announcement_id).first():
        if found == event.announcements.first():
            Notice.objects.filter(kind=KIND, path=event.get_absolute_url()).delete()
        text = "Took down the announcement: {text}"
        audit.record(actor, event, "announcement-removed", text, text=found.text)
        found.delete()
