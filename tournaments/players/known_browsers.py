"""Browsers in which an account has been signed in. Others' guesses cannot shut those out.

The cookie holds one mark for each account: a random part, and its signature together with the
account's password. So it names nobody, signs nobody in, and is void once the password changes.
"""

import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from tournaments.players.models import User

COOKIE = "known_browser"
MOST_MARKS = 60
"""Two classes can share a tablet, and the cookie stays well under 4 KB."""
_PART = 16


def browser_mark(request: HttpRequest, account: User) -> str | None:
    """Tells this browser from the account's others, or is None if the account does not know it."""
    for mark in _marks(request):
        if constant_time_compare(mark, _signed(mark[:_PART], account)):
            return mark
    return None


def remember_browser(request: HttpRequest, response: HttpResponse, account: User) -> None:
    mark = browser_mark(request, account) or _signed(secrets.token_hex(_PART // 2), account)
    others = [one for one in _marks(request) if one != mark and len(one) == len(mark)]
    response.set_cookie(
        COOKIE,
        ".".join([*others, mark][-MOST_MARKS:]),
        max_age=settings.SESSION_COOKIE_AGE,
        path="/accounts/",
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _marks(request: HttpRequest) -> list[str]:
    return request.COOKIES.get(COOKIE, "").split(".")[-MOST_MARKS:]


def _signed(random_part: str, account: User) -> str:
    signed = f"{random_part} {account.pk} {account.password}"
    return random_part + salted_hmac(COOKIE, signed, algorithm="sha256").hexdigest()[:_PART]
