"""The one way to change the audit log: taking words out of it, which is itself logged.

The log's trigger lets an update through only if it changes nothing but a line's reason and
details, and the transaction names a `log-redacted` line that lists it.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db import transaction

from tournaments.core import clock
from tournaments.core.sql import tell_triggers
from tournaments.organizations.models import AuditEntry
from tournaments.players.models import Player

REDACTED = "log-redacted"


@transaction.atomic
def save_redacted(actor: Player | None, changes: Mapping[int, Mapping[str, Any]]) -> None:
    """`changes` has the new `reason`, `details` or both, by the key of the line."""
    by_log = defaultdict(list)
    for entry in AuditEntry.objects.filter(pk__in=changes).order_by("pk"):
        by_log[entry.organization_id, entry.event_id].append(entry)
    for (organization_id, event_id), entries in by_log.items():
        record = AuditEntry.objects.create(
            organization_id=organization_id,
            event_id=event_id,
            actor=actor,
            action=REDACTED,
            text="Took a name or other words out of earlier lines of this log: {count}.",
            details={"count": len(entries), "entries": [entry.pk for entry in entries]},
            is_public=any(entry.is_public for entry in entries),
            created_at=clock.now(),
        )
        tell_triggers("events.redaction", str(record.pk))
        for entry in entries:
            AuditEntry.objects.filter(pk=entry.pk).update(**changes[entry.pk])
        tell_triggers("events.redaction", "")
