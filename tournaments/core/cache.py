"""Django's default cache: shared through Redis, and each process's own while Redis is away."""

import logging
import time
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_AFTER_S = 10
MOST_BYTES_IN_MEMORY = 32 * 2**20

T = TypeVar("T")


class _BoundedMemory(LocMemCache):
    """Django bounds only the number of values, and one rendered page can take megabytes."""

    _cache: dict[str, bytes]

    def _set(self, *args: Any) -> None:
        super()._set(*args)  # type: ignore[misc]
        while sum(map(len, self._cache.values())) > MOST_BYTES_IN_MEMORY:
            self._delete(next(reversed(self._cache)))  # type: ignore[attr-defined]


def _or_in_memory(method: str) -> Any:
    def call(self: "FallbackCache", *args: Any, **kwargs: Any) -> Any:
        return self.either(
            lambda: getattr(RedisCache, method)(self, *args, **kwargs),
            lambda: getattr(self._memory, method)(*args, **kwargs),
        )

    return call


class FallbackCache(RedisCache):
    # On the class, because Django makes a cache object for every thread and task.
    _avoid_until_s = 0.0
    _memory = _BoundedMemory("fallback", {"OPTIONS": {"MAX_ENTRIES": 2000}})
    _clients: dict[str, Any] = {}

    add, get, set, delete = map(_or_in_memory, ("add", "get", "set", "delete"))

    @cached_property
    def _cache(self) -> Any:
        """Shared, or every request would connect anew."""
        location = str(self._servers)  # type: ignore[attr-defined]
        return self._clients.setdefault(location, super()._cache)

    @property
    def pool(self) -> Any:
        return self._cache._get_connection_pool(write=True)

    def either(self, in_redis: Callable[[], T], in_memory: Callable[[], T]) -> T:
        if time.monotonic() >= FallbackCache._avoid_until_s:
            try:
                return in_redis()
            except RedisError as error:
                # One sign-in makes a dozen calls, and must not wait out a time-out for each.
                FallbackCache._avoid_until_s = time.monotonic() + RETRY_AFTER_S
                logger.warning("Redis does not answer, so limits are per process: %s", error)
        return in_memory()
