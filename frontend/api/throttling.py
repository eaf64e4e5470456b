"""Slows a program that has run away. The limits cache keeps counting while Redis is down."""

from django.conf import settings
from django.core.cache import cache
from rest_framework.exceptions import Throttled
from rest_framework.request import Request

from frontend.api.authentication import Caller
from tournaments import clock
from tournaments.limits import LIFTED


def count_request(request: Request) -> None:
    """One counter a minute costs the same at any limit, unlike DRF's list of request times."""
    most = settings.LIMITS.api_requests_a_minute
    minute, second = divmod(clock.now_ms() // 1000, 60)
    key = f"api:{_who(request)}:{minute}"
    if most != LIFTED and cache.count(key, timeout_s=600) > most:  # type: ignore[attr-defined]
        raise Throttled(60 - second, f"Send at most {most} requests a minute.")


def _who(request: Request) -> str:
    """A hall shares one address, so that counts only for callers who are not players yet."""
    if isinstance(request.auth, Caller):
        return f"player:{request.auth.player.pk}"
    return f"address:{request.META.get('REMOTE_ADDR')}"
