"""The cache in which allauth counts attempts to sign in and up, and the API its requests."""

import logging
import time
from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_AFTER_S = 10


class LimitsCache(RedisCache):
    """Shared through Redis. While that is down, each process counts in its own memory."""

    # On the class, because Django makes a cache object for every request.
    _avoid_until_s = 0.0
    _memory = LocMemCache("limits", {"OPTIONS": {"MAX_ENTRIES": 10_000}})
    _clients: dict[str, Any] = {}

    @cached_property
    def _cache(self) -> Any:
        """Shared, or every request would connect anew."""
        location = str(self._servers)  # type: ignore[attr-defined]
        return self._clients.setdefault(location, super()._cache)

    def add(self, key: str, *args: Any, **kwargs: Any) -> bool:
        # allauth turns away whoever waits a second for a counter's lock, and a whole hall shares
        # its address's counter. Better to miss a few of those counts. An account's stay exact.
        if ":ip:" in key and key.endswith(":lock"):
            return True
        return self._call("add", key, *args, **kwargs)

    def get(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("get", *args, **kwargs)

    def set(self, *args: Any, **kwargs: Any) -> None:
        self._call("set", *args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> bool:
        return self._call("delete", *args, **kwargs)

    def count(self, key: str, timeout_s: int) -> int:
        """Adds one to a counter that starts at zero, and returns it."""

        def in_redis() -> int:
            steps = self._cache.get_client(write=True).pipeline()
            full_key = self.make_key(key)
            return steps.incr(full_key).expire(full_key, timeout_s).execute()[0]

        def in_memory() -> int:
            return 1 if self._memory.add(key, 1, timeout_s) else self._memory.incr(key)

        return self._either(in_redis, in_memory)

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        in_redis, in_memory = getattr(super(), method), getattr(self._memory, method)
        return self._either(lambda: in_redis(*args, **kwargs), lambda: in_memory(*args, **kwargs))

    def _either(self, in_redis: Callable[[], Any], in_memory: Callable[[], Any]) -> Any:
        if time.monotonic() >= LimitsCache._avoid_until_s:
            try:
                return in_redis()
            except RedisError as error:
                # One sign-in makes a dozen calls, and must not wait out a time-out for each.
                LimitsCache._avoid_until_s = time.monotonic() + RETRY_AFTER_S
                logger.warning("Redis does not answer, so limits are per process: %s", error)
        return in_memory()
