"""Builds and plans a query once. For a few rows, that is most of what a query costs."""

from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from itertools import starmap
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from django.db import connections
from django.db.backends.postgresql.base import ServerBindingCursor
from django.db.models import Expression, QuerySet

LONGEST_LIST = 8
"""Each length has SQL of its own. With a longer list, or an empty one, it is built as usual."""

_Arguments = TypeVarTuple("_Arguments")
_Row = TypeVar("_Row")


class _Slot(NamedTuple):
    argument: int
    item: int


class _Placeholder(Expression):
    """Stands for one value, or for a list in an `__in`."""

    def __init__(self, argument: int, length: int) -> None:
        super().__init__()
        self.slots = [_Slot(argument, index) for index in range(length)]

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return ", ".join(["%s"] * len(self.slots)), self.slots


def precompiled(
    build: Callable[[*_Arguments], QuerySet[Any, _Row]],
) -> Callable[[*_Arguments], list[_Row]]:
    """Turns a function that gives a queryset into one that gives its rows.

    It is called once, with placeholders, so it may only hand its arguments to filters, and must
    take all that varies from them, even the time. They are keys, text, moments or lists of those.
    """

    @cache
    def compile_for(*lengths: int) -> tuple[Any, ...]:
        queryset = build(*starmap(_Placeholder, enumerate(lengths)))  # type: ignore[arg-type]
        compiler = queryset.query.get_compiler(queryset.db)
        sql, slots = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        compiler.get_converters = lambda _: converters
        return queryset, compiler, sql, slots

    @wraps(build)
    def read(*arguments: *_Arguments) -> list[_Row]:
        lists = [one if isinstance(one, list) else [one] for one in arguments]
        if not all(0 < len(one) <= LONGEST_LIST and None not in one for one in lists):
            return list(build(*arguments))
        template, compiled, sql, slots = compile_for(*map(len, lists))
        filled = [lists[one.argument][one.item] if isinstance(one, _Slot) else one for one in slots]
        queryset, compiler = template.all(), copy(compiled)
        compiler.connection, compiler.as_sql = connections[queryset.db], lambda: (sql, filled)
        rows = _execute_prepared(compiler)
        compiler.execute_sql = lambda *_, **__: rows
        queryset.query.get_compiler = lambda *_, **__: compiler
        return list(queryset)

    return read


def _execute_prepared(compiler: Any) -> Any:
    """Django's usual cursor writes the values into the SQL, so PostgreSQL cannot keep a plan."""
    compiler.connection.close_if_health_check_failed()
    compiler.connection.ensure_connection()
    session = compiler.connection.connection
    usual = session.cursor_factory, session.prepare_threshold
    session.cursor_factory, session.prepare_threshold = ServerBindingCursor, 1
    try:
        return compiler.execute_sql()
    finally:
        session.cursor_factory, session.prepare_threshold = usual


def precompiled_first(
    build: Callable[[*_Arguments], QuerySet[Any, _Row]],
) -> Callable[[*_Arguments], _Row | None]:
    """The same, for a query that has one row or none."""
    read = precompiled(build)
    return lambda *arguments: next(iter(read(*arguments)), None)
