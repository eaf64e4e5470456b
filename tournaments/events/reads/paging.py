"""A long list of which only the page that is shown is read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

T = TypeVar("T")


@dataclass(frozen=True)
class LazyList(Generic[T]):
    """For a paginator. `read` turns one slice of the keys into its items."""

    keys: Sequence[Any] | QuerySet[Any, Any]
    read: Callable[[list[Any]], list[T]]

    def __len__(self) -> int:
        return self.keys.count() if isinstance(self.keys, QuerySet) else len(self.keys)

    def __getitem__(self, part: slice) -> list[T]:
        return self.read(list(self.keys[part]))

    def page(self, size: int, number: str | None) -> "Page[T]":
        return Paginator(cast("list[T]", self), size).get_page(number)
