"""Limits on guessing passwords, which must not let a guesser keep other people out.

The count belongs to the account, however it was named. A browser that the account knows has a count
of its own. An address that is over its limit is not shut out, since it may be a whole hall: each
account just has fewer tries from there.
"""

from collections.abc import Sequence

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest

from tournaments.core.limits import network_of
from tournaments.players.known_browsers import browser_mark
from tournaments.players.models import User


def try_password(
    request: HttpRequest, login: str, accounts: Sequence[User], password: str
) -> User | None:
    """The one of `accounts` whose password it is. Raises a form's error past a limit."""
    is_suspect = not _has_room(request, "wrong_password_of_address")
    was_checked = False
    for account in accounts:
        _require_room_to_sign_in(request, account)
        if key := _take_try(request, account, is_suspect=is_suspect):
            if account.check_password(password):
                _note_right(request, account, key)
                return account
            _note_wrong(request, account, key)
            was_checked = True
    if not (accounts or is_suspect) and _count(request, "wrong_password", f"name {login.lower()}"):
        # The same answers in the same time, whether or not there is such an account.
        make_password(password)
        was_checked = True
    if was_checked:
        _count(request, "wrong_password_of_address")
    if is_suspect or not was_checked:
        raise get_adapter().validation_error("too_many_login_attempts")
    return None


def _take_try(request: HttpRequest, account: User, *, is_suspect: bool) -> str | None:
    """The key that it is counted under. Counted first, so that guesses at once cannot slip by."""
    mark = browser_mark(request, account)
    if mark is None and _is_signed_in(request, account):
        mark = request.session.session_key
    if mark:
        key = f"browser {mark}"
    elif is_suspect and not _has_room(request, "wrong_password_of_pair", _pair(request, account)):
        return None
    else:
        key = _of_strangers(account)
    return key if _count(request, "wrong_password", key) else None


def _require_room_to_sign_in(request: HttpRequest, account: User) -> None:
    """Past its limit on sign-ins, an address turns away only accounts that just had one."""
    if not (
        _is_signed_in(request, account)
        or _has_room(request, "sign_in_of_address")
        or _has_room(request, "sign_in_of_pair", _pair(request, account))
    ):
        raise ImmediateHttpResponse(ratelimit.respond_429(request))


def _note_right(request: HttpRequest, account: User, key: str) -> None:
    ratelimit.clear(request, action="wrong_password", key=key)
    if not _is_signed_in(request, account):
        _count(request, "sign_in_of_address")
        _count(request, "sign_in_of_pair", _pair(request, account))


def _note_wrong(request: HttpRequest, account: User, key: str) -> None:
    _count(request, "wrong_password_of_pair", _pair(request, account))
    if key != _of_strangers(account):
        _count(request, "wrong_password", _of_strangers(account))


def _is_signed_in(request: HttpRequest, account: User) -> bool:
    return request.user == account


def _of_strangers(account: User) -> str:
    """It depends on the password, so that a new password starts with no guesses against it."""
    return f"account {account.pk} {account.get_session_auth_hash()}"


def _pair(request: HttpRequest, account: User) -> str:
    return f"{_of_strangers(account)} at {network_of(request.META.get('REMOTE_ADDR', ''))}"


def _count(request: HttpRequest, action: str, key: str | None = None) -> bool:
    """Whether there was room for it."""
    return ratelimit.consume(request, action=action, key=key)


def _has_room(request: HttpRequest, action: str, key: str | None = None) -> bool:
    return ratelimit.consume(request, action=action, key=key, dry_run=True)
