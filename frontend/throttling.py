"""Limits on what one address may start in a minute, by page and API together."""

from django.conf import settings
from django.http import HttpRequest

from games.refusal import Refusal
from tournaments.core.throttling import address_of, wait_after_counting


def count_guest(request: HttpRequest) -> None:
    if wait_after_counting(f"guests:{address_of(request)}", settings.LIMITS.guests_a_minute):
        message = "Too many new players have come from your network. Try again in a minute."
        raise Refusal("too_many_guests", message)


def count_bot_table(request: HttpRequest) -> None:
    most = settings.LIMITS.bot_tables_a_minute
    if wait_after_counting(f"bot-tables:{address_of(request)}", most):
        message = "Too many matches with bots were started on your network. Try again in a minute."
        raise Refusal("too_many_bot_tables", message)
