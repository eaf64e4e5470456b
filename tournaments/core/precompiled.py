"""Builds a query's SQL once. For a few rows, building it is most of what the ORM costs."""

from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from itertools import count
from typing import Any, TypeVar, TypeVarTuple

from django.db import connections
from django.db.models import Expression, QuerySet

LONGEST_LIST = 8
"""Each length has SQL of its own. With a longer list, or an empty one, it is built as usual."""

_Arguments = TypeVarTuple("_Arguments")
_Row = TypeVar("_Row")


class _Placeholder(Expression):
    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, *_: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def precompiled(
    build: Callable[[*_Arguments], QuerySet[Any, _Row]],
) -> Callable[[*_Arguments], list[_Row]]:
    """Turns a function that gives a queryset into one that gives its rows.

    It is called once, with placeholders, so it may only hand its arguments to filters, and must
    take all that varies from them, even the time. They are keys, text, moments or lists of those.
    """

    @cache
    def compile_for(lengths: tuple[int | None, ...]) -> tuple[Any, Any, str, Any]:
        new = map(_Placeholder, count())
        given: Any = [next(new) if n is None else [next(new) for _ in range(n)] for n in lengths]
        queryset = build(*given)
        compiler = queryset.query.get_compiler(queryset.db)
        return queryset, compiler, *compiler.as_sql()

    @wraps(build)
    def read(*arguments: *_Arguments) -> list[_Row]:
        lengths = tuple(len(one) if isinstance(one, list) else None for one in arguments)
        values = [each for one in arguments for each in (one if isinstance(one, list) else [one])]
        if None in values or any(n == 0 or (n or 0) > LONGEST_LIST for n in lengths):
            return list(build(*arguments))
        template, compiled, sql, blanks = compile_for(lengths)
        filled = [values[one.position] if isinstance(one, _Placeholder) else one for one in blanks]
        queryset, compiler = template.all(), copy(compiled)
        compiler.connection, compiler.as_sql = connections[queryset.db], lambda: (sql, filled)
        queryset.query.get_compiler = lambda *_, **__: compiler
        return list(queryset)

    return read
