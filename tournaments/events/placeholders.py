"""The guests that stand for people whom an organizer has entered by name.

A placeholder's own name is made up. The person's name is only on the entry, and goes with it.
"""

from collections.abc import Sequence

from django.db.models import Exists, F, OuterRef, ProtectedError, Q, QuerySet

from tournaments.events.models import Ban, Claim, Decision, EntryPlayer, LeftOut, RefereeCall
from tournaments.matches.models import Seat
from tournaments.notices.models import Notice
from tournaments.notices.outbox import retract_notices
from tournaments.organizations.models import AuditEntry
from tournaments.players.accounts import delete_player
from tournaments.players.barred_names import require_not_barred
from tournaments.players.guests import made_up_name
from tournaments.players.models import FormerName, Player


def create_placeholders(names: Sequence[str]) -> list[Player]:
    """Each is shown under the name that they are to be entered by."""
    require_not_barred(*names)
    placeholders = Player.objects.bulk_create(Player(name=made_up_name()) for _ in names)
    return [one.shown_as(name) for one, name in zip(placeholders, names, strict=True)]


def discard_unentered(event_id: str) -> None:
    """The link, the address and the placeholder go once their entry has, however that came about.

    One who has played here stays in the results. One who was left out or substituted may be put
    back, and the address of one who is banned keeps them out of later imports. The caller holds
    the lock.
    """
    entered = EntryPlayer.objects.filter(event=event_id).values("player")
    missed = LeftOut.objects.filter(event=event_id).values("player")
    substituted = Decision.objects.filter(event=event_id, replaced_player=OuterRef("player"))
    is_lost = ~Q(player__in=entered) & ~Q(player__in=missed) & ~Exists(substituted)
    is_replaced = Q(placeholder__isnull=False) & ~Q(placeholder=F("player"))
    of_event = Claim.objects.filter(event=event_id)
    # Every change to an event asks this, and nearly all get no further.
    if not of_event.filter(is_lost | is_replaced).exists():
        return
    played = Seat.objects.filter(
        player=OuterRef("placeholder"), match__at_table__table__round__stage__event=event_id
    )
    banned = Ban.objects.filter(player=OuterRef("player"), organization__events=event_id)
    lost = list(of_event.filter(is_lost, ~Exists(played), ~Exists(banned)))
    replaced = of_event.filter(is_replaced, placeholder__in=_unused())
    concerned = {*replaced.values_list("placeholder", flat=True), *(one.player_id for one in lost)}
    standing_in = Claim.objects.filter(placeholder__in=concerned)
    placeholders = list(standing_in.values_list("placeholder", flat=True))
    if lost:
        _close(lost)
    if placeholders:
        _erase_if_mentioned(event_id, _unused().filter(pk__in=placeholders))
        _delete(_unused().filter(pk__in=placeholders))


def _unused() -> QuerySet[Player]:
    holds = (EntryPlayer.objects, LeftOut.objects, Seat.objects, Ban.objects)
    is_unused = (~Exists(rows.filter(player=OuterRef("pk"))) for rows in holds)
    return Player.objects.filter(*is_unused, deleted_at=None)


def _close(claims: Sequence[Claim]) -> None:
    """A clone of the event may hold the same placeholder, whose link there then stands for it."""
    paths = [claim.get_absolute_url() for claim in claims]
    for notice in Notice.objects.filter(path__in=paths, player__user__isnull=False):
        retract_notices([notice.player_id], path=notice.path)
    Claim.objects.filter(pk__in=[claim.pk for claim in claims]).delete()
    unheld = [claim.player_id for claim in claims if claim.is_unheld]
    heirs = Claim.objects.filter(player__in=unheld, placeholder=None, is_open=True)
    first_heirs = heirs.order_by("player", "pk").distinct("player").values("pk")
    Claim.objects.filter(pk__in=first_heirs).update(placeholder=F("player"))


def _erase_if_mentioned(event_id: str, placeholders: QuerySet[Player]) -> None:
    """Once they are gone, nobody could find their name in what was typed about them."""
    logged = AuditEntry.objects.filter(~Q(reason="") | Q(details__has_key="text"), event=event_id)
    calls = RefereeCall.objects.filter(event=event_id)
    rows = (*logged.values_list("reason", "details__text"), *calls.values_list("message", "answer"))
    if typed := " ".join(text for row in rows for text in row if text).casefold():
        known = FormerName.objects.filter(player__in=placeholders).select_related("player")
        for former in known:
            if former.name.casefold() in typed:
                delete_player(former.player)


def _delete(placeholders: QuerySet[Player]) -> None:
    try:
        placeholders.delete()
    except ProtectedError:  # A log that must be kept refers to one of them.
        for placeholder in placeholders:
            delete_player(placeholder)
