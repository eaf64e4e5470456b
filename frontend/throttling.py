"""Counts what comes from one address or player in a minute."""

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.core.limits import LIFTED, network_of


def address_of(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def wait_after_counting(key: str, most: int) -> int:
    """The seconds until the next minute if this one is over its limit, and otherwise 0.

    One counter a minute costs the same at any limit, unlike a list of times.
    """
    if most == LIFTED:
        return 0
    minute, second = divmod(clock.now_ms() // 1000, 60)
    count = cache.count(f"{key}:{minute}", timeout_s=600)  # type: ignore[attr-defined]
    return 60 - second if count > most else 0


def count_guest(request: HttpRequest) -> None:
    if wait_after_counting(f"guests:{address_of(request)}", settings.LIMITS.guests_a_minute):
        message = "Too many new players have come from your network. Try again in a minute."
        raise Refusal("too_many_guests", message)


def count_bot_table(request: HttpRequest) -> None:
    most = settings.LIMITS.bot_tables_a_minute
    if wait_after_counting(f"bot-tables:{address_of(request)}", most):
        message = "Too many matches with bots were started on your network. Try again in a minute."
        raise Refusal("too_many_bot_tables", message)
