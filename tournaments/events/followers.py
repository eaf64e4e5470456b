"""What an organization's members hear of its events."""

from collections.abc import Collection
from dataclasses import replace

from tournaments.core import clock
from tournaments.events.models import EntryInvitation, Event
from tournaments.events.news import News, notice_of
from tournaments.messages import Wording
from tournaments.notices.outbox import retract_notices, send_notices
from tournaments.organizations.models import Membership

NEW_EVENT = "new-event"

_NEW = Wording("organization.new-event", "{organization} has a new event: {event}")


def announce(event: Event) -> None:
    """Tells the members, once, that a public event is to come. Call it under the event's lock.

    If the event has since been hidden or called off, those who have yet to hear never do.
    """
    members = Membership.objects.filter(organization=event.organization_id)
    players = members.exclude(player=event.created_by_id).values_list("player", flat=True)
    if not (event.is_scheduled and event.is_public):
        if event.announced_at:
            retract_notices(players, path=event.get_absolute_url(), kinds=[NEW_EVENT])
    elif event.announced_at is None:
        event.announced_at = clock.now()
        event.save(update_fields=["announced_at"])
        word = _NEW(organization=event.organization.mention, event=event.name)
        news = News(NEW_EVENT, word, event.starts_at, by_mail=True)
        send_notices(notice_of(event, player, news) for player in players)


def tell_of_cancellation(event: Event, word: News, besides: Collection[int]) -> None:
    """To the members who were told that it would be held, and to those who are invited to it."""
    if event.is_hidden:
        return
    invited = event.invitations.filter(status=EntryInvitation.Status.OPEN)
    # Not by mail, which only an approved organizer may send to someone who has not accepted.
    told = {
        owner or own: replace(word, by_mail=False)
        for own, owner in invited.values_list("player", "player__owner")
    }
    if event.announced_at and event.is_public:
        members = Membership.objects.filter(organization=event.organization_id)
        others = members.exclude(player=event.created_by_id)
        told |= dict.fromkeys(others.values_list("player", flat=True), word)
    readers = sorted(told.keys() - set(besides))
    retract_notices(readers, path=event.get_absolute_url())
    send_notices(notice_of(event, reader, told[reader]) for reader in readers)
