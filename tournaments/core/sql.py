"""Statements that the ORM cannot write, on Django's own connection."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection


def fetch(sql: str, parameters: Mapping[str, Any] | Sequence[Any] | None = None) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall()


def take_lock(name: str) -> None:
    """For what has no row to lock. It is held until the transaction ends."""
    fetch("SELECT pg_advisory_xact_lock(hashtext(%s))", [name])


def tell_triggers(setting: str, value: str) -> None:
    """They can read it until the transaction ends."""
    fetch("SELECT set_config(%s, %s, true)", [setting, value])
