"""Slows a program that has run away."""

from django.conf import settings
from rest_framework.exceptions import Throttled
from rest_framework.request import Request

from frontend.api.authentication import Caller
from tournaments.core.throttling import address_of, wait_after_counting


def count_request(request: Request) -> None:
    most = settings.LIMITS.api_requests_a_minute
    if wait_s := wait_after_counting(f"api:{_who(request)}", most):
        raise Throttled(wait_s, f"Send at most {most} requests a minute.")


def _who(request: Request) -> str:
    """A hall shares one address, so that counts only for callers who are not players yet."""
    if isinstance(request.auth, Caller):
        return f"player:{request.auth.player.pk}"
    return f"address:{address_of(request)}"
