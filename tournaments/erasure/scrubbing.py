"""Replaces a person's names and addresses in what people have typed. It is safe to repeat.

What the site itself writes holds people by id, and needs none of this.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from django.db.models import Field, Model, TextField, Value
from django.db.models.functions import Cast

from tournaments.erasure.columns import Columns, columns_in
from tournaments.erasure.reach import Reach, holding, namesakes
from tournaments.erasure.replacing import replace_names
from tournaments.messages import rewritten
from tournaments.organizations.models import AuditEntry
from tournaments.organizations.redaction import save_redacted
from tournaments.players.models import Player

# Keys of the audit log's details, of messages and of a ruling, whose values are the site's words.
_SITE_WORDS = ("division", "how", "pool", "queue", "result", "role", "size", "source", "was")


def scrub(
    player: Player, replacements: Mapping[str, str], reach: Reach, *, spare_evidence: bool = False
) -> None:
    """`spare_evidence` leaves the moderators' records, which say what name they took away."""
    if not replacements:
        return

    @cache
    def rewriter(event_id: str | None) -> Callable[[str], str]:
        spared = namesakes(player, list(replacements), reach, event_id)
        return lambda text: replace_names(text, replacements, spared)

    logged: dict[int, dict[str, Any]] = defaultdict(dict)
    for columns in columns_in(reach):
        if spare_evidence and columns.model._meta.app_label == "fair_play":
            continue
        for field in columns.fields.split():
            changes = []
            for key, event_id, old in _candidates(columns, field, replacements):
                if (new := rewritten(old, rewriter(event_id), _SITE_WORDS)) != old:
                    changes.append((key, old, new))
            if columns.model is AuditEntry:
                for key, _, new in changes:
                    logged[key][field] = new
            else:
                _save(columns.model, field, changes)
    save_redacted(None, logged)


def _candidates(
    columns: Columns, field: str, names: Mapping[str, str]
) -> Iterator[tuple[Any, str | None, Any]]:
    table = columns.model._default_manager.alias(written=Cast(field, TextField()))
    event = columns.event or Value(None, TextField())
    for rows in columns.rows:
        yield from table.filter(rows, holding("written", names)).values_list("pk", event, field)


def _save(model: type[Model], field: str, changes: list[tuple[Any, Any, Any]]) -> None:
    """One statement for all the copies of a text. One that was edited meanwhile is left alone."""
    column = model._meta.get_field(field)
    assert isinstance(column, Field)
    alike = defaultdict(list)
    for key, old, new in changes:
        alike[json.dumps([old, new], default=repr)].append((key, old, new))
    for copies in alike.values():
        _, old, new = copies[0]
        rows = model._default_manager.filter(pk__in=[key for key, _, _ in copies], **{field: old})
        rows.update(**{field: new[: column.max_length] if column.max_length else new})
