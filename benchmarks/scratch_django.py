"""Django in the benchmark's own process, on a throwaway PostgreSQL and Redis."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import django
from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import Model
from django.urls import get_resolver

from benchmarks.cost import Cost, cost_of
from benchmarks.scratch_site import scratch_services
from config.collector import calm_collector
from config.launcher.environment import site_environment

SITE = {"NECTARCUP_SITE_URL": "http://testserver", "NECTARCUP_CLOCK_RATE": "1"}


def use_site(environment: Mapping[str, str]) -> None:
    """Models can be imported only afterwards, once Django knows the database."""
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="config.settings")
    django.setup()


@contextmanager
def scratch_django() -> Iterator[None]:
    """A migrated site with no process but this one."""
    with scratch_services() as services:
        use_site(site_environment(services) | SITE)
        call_command("migrate", interactive=False, verbosity=0)
        get_resolver().url_patterns  # noqa: B018 - Imports every view.
        calm_collector()
        try:
            yield
        finally:
            connection.close()


def cost_with_database(work: Callable[[], object]) -> Cost:
    """Only Linux tells another process's CPU time exactly, so elsewhere PostgreSQL's is 0."""
    with connection.cursor() as cursor:
        # The time of a parallel worker would go uncounted.
        cursor.execute("SET max_parallel_workers_per_gather = 0")
    return cost_of(work, connection.connection.info.backend_pid if sys.platform == "linux" else 0)


def vacuum() -> None:
    """What autovacuum would have done by now, had the rows come in at their natural pace."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")


@transaction.atomic
def copy_into(template: Model, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Stores rows that differ from `template` in the named fields. Foreign keys go unchecked."""
    fields = {field.name: field for field in template._meta.concrete_fields}
    same = {
        field.column: field.get_db_prep_save(field.pre_save(template, add=True), connection)
        for name, field in fields.items()
        if name not in names and not field.primary_key and not field.has_db_default()
    }
    columns = ", ".join(f'"{one}"' for one in (*(fields[name].column for name in names), *same))
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")
        with cursor.copy(f"COPY {template._meta.db_table} ({columns}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row((*row, *same.values()))
