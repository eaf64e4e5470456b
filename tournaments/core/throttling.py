"""The site's one rate limiter. It counts in Redis, or in each process while Redis is away."""

import functools
import threading
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, cast

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter, MovingWindowRateLimiter, RateLimiter

from tournaments.core import clock
from tournaments.core.cache import FallbackCache
from tournaments.core.limits import LIFTED, network_of

HOUR_S = 3600
DAY_S = 24 * HOUR_S
MOST_KEYS_IN_MEMORY = 20_000


@dataclass(frozen=True, slots=True)
class Rate:
    """So many in any stretch of `seconds`, for each key. What is turned away is not counted."""

    name: str
    """That of a field of `Limits`, unless `most` is given."""
    seconds: int = 300
    most: int = 0

    def take(self, key: object) -> bool:
        """Counts one if there is room for it, and says whether there was."""
        return self._ask(MovingWindowRateLimiter.hit, key)

    def has_room(self, key: object) -> bool:
        return self._ask(MovingWindowRateLimiter.test, key)

    def clear(self, key: object) -> None:
        self._ask(MovingWindowRateLimiter.clear, key)

    def _ask(self, step: Callable[..., Any], key: object) -> bool:
        most = self.most or getattr(settings.LIMITS, self.name)
        return _ask(MovingWindowRateLimiter, step, f"{self.name}:{key}", most, self.seconds)


def wait_after_counting(key: str, most: int, period_s: int = 60) -> int:
    """The seconds until the clock's next period if this one is over its limit, and otherwise 0.

    One counter a period costs the same at any limit, unlike a `Rate`'s list of times.
    """
    period, second = divmod(clock.now_ms() // 1000, period_s)
    # The counter outlasts its period, since Redis expires it by a clock of its own.
    limiter, kept_s = FixedWindowRateLimiter, period_s + 60
    return 0 if _ask(limiter, limiter.hit, f"{key}:{period}", most, kept_s) else period_s - second


def address_of(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def _ask(
    limiter: type[RateLimiter], step: Callable[..., Any], key: str, most: int, seconds: int
) -> bool:
    if most >= LIFTED:
        return True
    shared = cast(FallbackCache, cache)
    # A key may hold what a visitor typed, which can be long, or a password in the wrong field.
    digest = shared.make_key(sha256(key.encode(errors="replace")).hexdigest())
    item = RateLimitItemPerSecond(most, seconds)

    def in_memory() -> bool:
        with _memory_lock:
            return step(limiter(_memory()), item, digest)

    return shared.either(lambda: step(limiter(_redis(shared.pool)), item, digest), in_memory)


@functools.cache
def _redis(pool: Any) -> RedisStorage:
    return RedisStorage("redis://", connection_pool=pool)


_own_storage = functools.cache(MemoryStorage)
_memory_lock = threading.Lock()


def _memory() -> MemoryStorage:
    """`limits` never forgets a key of a `Rate` by itself."""
    if len(_own_storage().events) > MOST_KEYS_IN_MEMORY:
        _own_storage().reset()
    return _own_storage()
