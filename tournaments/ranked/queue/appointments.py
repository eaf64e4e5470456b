"""Who is about to be called to a table, and so should not begin a match that would overlap it."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q

from tournaments.core import clock
from tournaments.events.models import EntryPlayer, Event, Seeding
from tournaments.formats.facts import Status
from tournaments.messages import Message, Wording
from tournaments.ranked.models import Challenge

NOTICE = timedelta(minutes=10)

_EVENT = Wording("queue.event-starting", "Play in {event} is about to start.")
_CHALLENGE = Wording("queue.challenge-starting", "Your challenge on {ladder} is about to start.")


def appointments_of(player_ids: Collection[int]) -> dict[int, Message]:
    """By player id, a sentence that names what is about to start."""
    return _of_events(player_ids) | _of_challenges(player_ids)


def _of_events(player_ids: Collection[int]) -> dict[int, Message]:
    """Between rounds, nothing says when the next call comes or for whom. See `cooldowns`."""
    now = clock.now()
    next_stage = Seeding.objects.filter(
        entry=OuterRef("entry"),
        replaced_by=None,
        stage__starts_at__gt=now,
        stage__starts_at__lte=now + NOTICE,
    )
    entered = EntryPlayer.objects.filter(
        Q(event__status=Event.Status.SCHEDULED, event__starts_at__lte=now + NOTICE)
        | Q(Exists(next_stage), event__status=Event.Status.RUNNING),
        player__in=player_ids,
        event__is_over_the_board=False,
        entry__status=Status.PRESENT,
        entry__is_waiting=False,
    )
    return {
        player_id: _EVENT(event=name)
        for player_id, name in entered.values_list("player", "event__name")
    }


def _of_challenges(player_ids: Collection[int]) -> dict[int, Message]:
    coming = Challenge.objects.filter(
        Q(challenger__in=player_ids) | Q(defender__in=player_ids),
        status=Challenge.Status.SCHEDULED,
        starts_at__lte=clock.now() + NOTICE,
    )
    return {
        player_id: _CHALLENGE(ladder=name)
        for name, *pair in coming.values_list("ladder__name", "challenger", "defender")
        for player_id in pair
        if player_id in player_ids
    }
