"""Counts the rows that some code reads, which a count of its queries does not show."""

from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import connection


@dataclass
class Reading:
    statements: list = field(default_factory=list)
    """Each as the rows that it returned or wrote, and its SQL."""

    @property
    def rows(self):
        return sum(count for count, _ in self.statements)

    def __repr__(self):
        most = [(count, sql[-160:]) for count, sql in sorted(self.statements, reverse=True)[:3]]
        return f"{self.rows} rows in {len(self.statements)} queries, most in {most}"


@contextmanager
def rows_read():
    reading = Reading()

    def count(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        reading.statements.append((max(0, context["cursor"].rowcount), str(sql)))
        return result

    with connection.execute_wrapper(count):
        yield reading
