"""The log of who did what and why. Services write to it in the transaction of the deed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Protocol

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.messages import Param, Person, people_in
from tournaments.notices.names import names_of
from tournaments.notices.words import fill
from tournaments.organizations.models import AuditEntry, Organization
from tournaments.players.models import Player

REASON_LENGTH = 500

Detail = str | int | Player | Sequence[Player]


class Owned(Protocol):
    """An event, which has a log of its own within its organization's."""

    pk: Any
    organization_id: int


@dataclass(frozen=True, slots=True)
class AuditLine:
    """An entry in words, with everyone's name as it is today."""

    entry: AuditEntry
    text: str


def record(
    actor: Player | None,
    where: Organization | Owned,
    action: str,
    text: str,
    /,
    *,
    reason: str = "",
    is_public: bool = False,
    **details: Detail,
) -> AuditEntry:
    """`text` is a constant such as "Disqualified {who}.", which the details fill in.

    Names and all else that a user typed go in the details. What touches results is public.
    """
    stored = {field: _stored(detail) for field, detail in details.items()}
    text.format_map(stored)  # An entry cannot be mended later, so a missing detail fails now.
    return AuditEntry.objects.create(
        organization_id=where.pk if isinstance(where, Organization) else where.organization_id,
        event_id=None if isinstance(where, Organization) else where.pk,
        actor=actor,
        action=action,
        text=text,
        details=stored,
        reason=reason,
        is_public=is_public,
        created_at=clock.now(),
    )


def require_quota(actor: Player, most: int, things: str, *actions: str) -> None:
    """The log is the count, so deleting what was made does not make room for more."""
    since = clock.now() - timedelta(days=1)
    today = AuditEntry.objects.filter(actor=actor, action__in=actions, created_at__gt=since)
    if today.count() >= most:
        message = f"You can make {most:,} {things} a day. Try again tomorrow."
        raise Refusal(f"too_many_{things}", message)


def require_reason(reason: str) -> str:
    """The reason as it is to be stored."""
    reason = " ".join(reason.replace("\0", "").split())
    if not reason:
        raise Refusal("reason_needed", "Give a reason. It goes into the event's log.")
    if len(reason) > REASON_LENGTH:
        raise Refusal("reason_too_long", f"Keep the reason to {REASON_LENGTH} characters.")
    return reason


def read(entries: Iterable[AuditEntry]) -> list[AuditLine]:
    """One query for the names. An entrant has the one that they go by in the event."""
    told = [(entry, _params(entry)) for entry in entries]
    named = people_in(tuple(param for _, params in told for param in params.values()))
    guests = [
        (entry.actor, entry.event_id) for entry, _ in told if entry.actor and entry.actor.is_guest
    ]
    names = names_of([*named, *(Person(guest.pk, event_id) for guest, event_id in guests)])
    for guest, event_id in guests:
        guest.shown_as(names.get(Person(guest.pk, event_id)))
    return [AuditLine(entry, fill(entry.text, params, names)) for entry, params in told]


def _params(entry: AuditEntry) -> dict[str, Param]:
    return {
        field: tuple(Person(key, entry.event_id) for key in detail["players"])
        if isinstance(detail, dict)
        else detail
        for field, detail in entry.details.items()
    }


def _stored(detail: Detail) -> object:
    if isinstance(detail, str | int):
        return detail
    players = [detail] if isinstance(detail, Player) else detail
    return {"players": [player.pk for player in players]}
