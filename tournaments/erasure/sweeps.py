"""Deletes what has expired, a bounded batch of each kind at a time."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, ProtectedError, Q, QuerySet

from tournaments.core import clock
from tournaments.events.changes import changing
from tournaments.events.models import Ban, Claim, EntryInvitation, EntryPlayer, Event, LeftOut
from tournaments.events.models.claims import new_secret
from tournaments.fair_play.models import Report
from tournaments.matches.models import Seat
from tournaments.notices.models import Mailing, Notice
from tournaments.organizations.models import Invitation
from tournaments.players.accounts import delete_player
from tournaments.players.models import FormerName, Player, Token
from tournaments.ranked.models import LadderInvitation
from tournaments.receipts.submissions import expired_receipts

BATCH = 1000
GUEST_BATCH = 200
DAY = timedelta(days=1)
LINKS_LAST = 30 * DAY
"""After their event has ended, so that a copy of it can still be made with the addresses."""
DRAFTS_LAST = 365 * DAY
"""After the start that a draft names."""
GUESTS_LAST = 30 * DAY


def sweep_expired() -> bool:
    """Whether there may be more."""
    _forget_left_out()
    full = [_expire_links() == BATCH]
    for rows in _expired():
        keys = list(rows.values_list("pk", flat=True)[:BATCH])
        rows.filter(pk__in=keys).delete()
        full.append(len(keys) == BATCH)
    return any(full)


def _expired() -> Iterator[QuerySet[Any]]:
    now = clock.now()
    # A day's letters are counted by their notices.
    notices = Notice.objects.filter(expires_at__lte=now, due_at=None)
    shows_state = Exists(Claim.objects.filter(letter=OuterRef("pk")))
    yield notices.exclude(mailed_at__gt=now - DAY).exclude(shows_state)
    yield Mailing.objects.filter(created_at__lte=now - DAY)
    yield Invitation.objects.filter(expires_at__lte=now)
    yield EntryInvitation.objects.filter(event__ended_at__lte=now - LINKS_LAST)
    yield LadderInvitation.objects.filter(ladder__closed_at__lte=now - LINKS_LAST)
    yield Session.objects.filter(expire_date__lte=now)
    yield expired_receipts()
    of_draft = ~Exists(Event.objects.filter(pk=OuterRef("event")))
    yield FormerName.objects.exclude(event="").filter(of_draft, player__deleted_at=None)


def _forget_left_out() -> None:
    """As a change to the event, so that a placeholder goes too, with its link and address."""
    old = LeftOut.objects.filter(event__ended_at__lte=clock.now() - LINKS_LAST)
    for event_id in old.values_list("event", flat=True).distinct()[:GUEST_BATCH]:
        with changing(event_id) as event:
            event.left_out.all().delete()


def _expire_links() -> int:
    """The link and the address go. The row stays, to say that an organizer entered this person."""
    now = clock.now()
    is_over = Q(event__ended_at__lte=now - LINKS_LAST)
    is_stale = Q(event__status=Event.Status.DRAFT, event__starts_at__lte=now - DRAFTS_LAST)
    expired = Claim.objects.filter(is_over | is_stale).exclude(is_open=False, email="", letter=None)
    keys = expired.values_list("pk", flat=True)[:BATCH]
    blanks = [Claim(pk=key, secret=new_secret(), is_open=False, email="") for key in keys]
    return Claim.objects.bulk_update(
        blanks, ["secret", "is_open", "email", "letter"], batch_size=200
    )


def sweep_unused_guests() -> bool:
    """Those who never sat at a table, and have no place anywhere. Says if there may be more."""
    since, theirs = clock.now() - GUESTS_LAST, Q(player=OuterRef("pk"))
    holds = (
        Seat.objects.filter(theirs),
        EntryPlayer.objects.filter(theirs),
        LeftOut.objects.filter(theirs),
        Ban.objects.filter(theirs),
        Claim.objects.filter(theirs),
        Token.objects.filter(theirs, last_used_at__gt=since),
        Report.objects.filter(accused=OuterRef("pk"), status=Report.Status.OPEN),
    )
    guests = Player.objects.filter(user=None, bot_level="", owner=None, deleted_at=None)
    unused = guests.filter(
        *(~Exists(rows) for rows in holds), created_at__lte=since, banned_at=None
    )
    keys = list(unused.values_list("pk", flat=True)[:GUEST_BATCH])
    for key in keys:
        with transaction.atomic():
            # The lock makes a guest who is just taking a seat either wait, or be seen to have one.
            Player.objects.select_for_update().filter(pk=key).first()
            if guest := unused.filter(pk=key).first():
                _delete(guest)
    return len(keys) == GUEST_BATCH


def _delete(guest: Player) -> None:
    if guest.former_names.exclude(event="").exists():  # Someone there may have typed their name.
        delete_player(guest)
        return
    try:
        guest.delete()
    except ProtectedError:  # A log that must be kept refers to them.
        delete_player(guest)
