"""The cache and the limiter, with Redis and without it."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.cache import cache

from tournaments.core import cache as fallback
from tournaments.core import throttling
from tournaments.core.throttling import Rate


@pytest.fixture(params=["fresh_counts", "frozen_redis"])
def is_shared(request):
    request.getfixturevalue(request.param)
    return request.param == "fresh_counts"


def test_values_are_kept(is_shared):
    assert [cache.add("page", "first"), cache.add("page", "second")] == [True, False]
    assert cache.get("page") == "first"
    cache.set("page", "x" * 3_000_000, 60)
    assert len(cache.get("page")) == 3_000_000
    assert (fallback.FallbackCache._memory.get("page") is None) == is_shared
    cache.delete("page")
    assert cache.get("page") is None


def test_tries_at_once_are_counted_exactly(is_shared):
    rate = Rate("tries", most=5)
    with ThreadPoolExecutor(4) as threads:
        assert sum(threads.map(rate.take, ["ann"] * 20)) == 5
    assert [rate.has_room("ann"), rate.has_room("bob")] == [False, True]
    rate.clear("ann")
    assert rate.take("ann")


def test_memory_is_bounded_while_redis_is_away(frozen_redis, monkeypatch):
    monkeypatch.setattr(fallback, "MOST_BYTES_IN_MEMORY", 2500)
    monkeypatch.setattr(throttling, "MOST_KEYS_IN_MEMORY", 10)
    for number in range(30):
        cache.set(f"page{number}", "x" * 1000)
        Rate("tries", most=5).take(number)
    assert [number for number in range(30) if cache.get(f"page{number}")] == [28, 29]
    assert len(throttling._memory().events) <= 10
