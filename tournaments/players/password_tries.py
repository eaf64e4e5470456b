"""Limits on guessing passwords, which must not let a guesser keep other people out.

The count belongs to the account, however it was named. A browser that the account knows has a count
of its own. An address that is over its limit is not shut out, since it may be a whole hall: each
account just has fewer tries from there.
"""

from collections.abc import Sequence

from allauth.account.adapter import get_adapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.core.ratelimit import respond_429
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest

from tournaments.core.throttling import HOUR_S, Rate, address_of
from tournaments.players.known_browsers import browser_mark
from tournaments.players.models import User

_SIGN_INS_OF_ADDRESS = Rate("sign_ins_an_address")
_SIGN_INS_OF_PAIR = Rate("sign_ins_a_pair", most=1)
_WRONG = Rate("wrong_passwords_an_account")
_WRONG_OF_ADDRESS = Rate("wrong_passwords_an_address")
_WRONG_OF_PAIR = Rate("wrong_passwords_a_pair", HOUR_S, most=3)


def try_password(
    request: HttpRequest, login: str, accounts: Sequence[User], password: str
) -> User | None:
    """The one of `accounts` whose password it is. Raises a form's error past a limit."""
    is_suspect = not _WRONG_OF_ADDRESS.has_room(address_of(request))
    was_checked = False
    for account in accounts:
        _require_room_to_sign_in(request, account)
        if key := _take_try(request, account, is_suspect=is_suspect):
            if account.check_password(password):
                _note_right(request, account, key)
                return account
            _note_wrong(request, account, key)
            was_checked = True
    if not (accounts or is_suspect) and _WRONG.take(f"name {login.lower()}"):
        # The same answers in the same time, whether or not there is such an account.
        make_password(password)
        was_checked = True
    if was_checked:
        _WRONG_OF_ADDRESS.take(address_of(request))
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
    elif is_suspect and not _WRONG_OF_PAIR.has_room(_pair(request, account)):
        return None
    else:
        key = _of_strangers(account)
    return key if _WRONG.take(key) else None


def _require_room_to_sign_in(request: HttpRequest, account: User) -> None:
    """Past its limit on sign-ins, an address turns away only accounts that just had one."""
    if not (
        _is_signed_in(request, account)
        or _SIGN_INS_OF_ADDRESS.has_room(address_of(request))
        or _SIGN_INS_OF_PAIR.has_room(_pair(request, account))
    ):
        raise ImmediateHttpResponse(respond_429(request))


def _note_right(request: HttpRequest, account: User, key: str) -> None:
    _WRONG.clear(key)
    if not _is_signed_in(request, account):
        _SIGN_INS_OF_ADDRESS.take(address_of(request))
        _SIGN_INS_OF_PAIR.take(_pair(request, account))


def _note_wrong(request: HttpRequest, account: User, key: str) -> None:
    _WRONG_OF_PAIR.take(_pair(request, account))
    if key != _of_strangers(account):
        _WRONG.take(_of_strangers(account))


def _is_signed_in(request: HttpRequest, account: User) -> bool:
    return request.user == account


def _of_strangers(account: User) -> str:
    """It depends on the password, so that a new password starts with no guesses against it."""
    return f"account {account.pk} {account.get_session_auth_hash()}"


def _pair(request: HttpRequest, account: User) -> str:
    return f"{_of_strangers(account)} at {address_of(request)}"
