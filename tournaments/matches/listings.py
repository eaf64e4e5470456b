"""Lists of matches for people to choose from."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.db.models.functions import Coalesce

from tournaments.core import clock
from tournaments.core.precompiled import precompiled
from tournaments.matches.models import LogEntry, Match, Presence, RematchOffer, Seat
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.referee.state import Kind, Status
from tournaments.players.models import Player

UNATTENDED_FOR = timedelta(minutes=1)
"""An open table leaves the lobby when nobody has been at it for this long."""


def with_players(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Each match's seats, players and result then cost no further query."""
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    return matches.prefetch_related(seats, "results")


def is_public() -> Q:
    """Of a match that anyone may find: one with no guest, but for a guest who opened it as such."""
    guests = Seat.objects.filter(
        match=OuterRef("pk"),
        player__isnull=False,
        player__user=None,
        player__bot_level="",
        player__owner=None,
        player__deleted_at=None,
    )
    return Q(~Exists(guests.exclude(player=Coalesce(OuterRef("host"), 0))), listed=True)


def public_matches() -> QuerySet[Match]:
    return Match.objects.filter(is_public())


def _online() -> QuerySet[Match]:
    return Match.objects.exclude(kind=Kind.OVER_THE_BOARD)


def _live() -> QuerySet[Match]:
    return _online().filter(ended_at=None).order_by("-created_at")


def listed_name(seat: Seat) -> str | None:
    is_guest = seat.player and seat.player.is_guest
    return "A guest" if is_guest and seat.player_id != seat.match.host_id else seat.name


def open_tables() -> QuerySet[Match]:
    """One stays when a guest joins, or it would never fill. Name its seats by `listed_name`."""
    kept = RematchOffer.objects.standing().filter(match=OuterRef("match"), seat=OuterRef("number"))
    has_room = Exists(Seat.objects.filter(~Exists(kept), match=OuterRef("pk"), player=None))
    lately = clock.now() - UNATTENDED_FOR
    visits = Presence.objects.filter(Q(until=None) | Q(until__gt=lately), match=OuterRef("pk"))
    is_attended = Q(created_at__gt=lately) | Q(Exists(visits))
    return with_players(_live().filter(has_room, is_attended, listed=True, status=Status.WAITING))


def being_played() -> QuerySet[Match]:
    return with_players(_live().filter(is_public(), status=Status.PLAYING))


def lately_finished() -> QuerySet[Match]:
    ended = _online().filter(is_public(), ended_at__isnull=False, status=Status.FINISHED)
    return with_players(ended.order_by("-ended_at"))


def started_among(match_ids: Iterable[str]) -> set[str]:
    """Those in which play has begun online. A status cannot tell: a table may pause before that."""
    starts = LogEntry.objects.filter(match__in=list(match_ids), kind=EntryKind.STARTED)
    return set(starts.values_list("match", flat=True))


@precompiled
def _running_matches(player_id: int) -> QuerySet[Match]:
    mine = _live().filter(seats__player=player_id, seats__has_left=False)
    return mine.exclude(kind=Kind.PRACTICE)[:10]


def running_match_of(player: Player | None) -> Match | None:
    """The one to go back to: a match with something at stake comes before a casual one."""
    return min(
        _running_matches(player.pk) if player else [],
        key=lambda match: (not Kind(match.kind).is_competitive, match.status == Status.PAUSED),
        default=None,
    )


def seats_held_by(player: Player) -> QuerySet[Seat]:
    """At online matches that have not ended, the oldest first."""
    held = Seat.objects.filter(player=player, has_left=False, match__in=_live())
    return held.select_related("match").order_by("match__created_at")
