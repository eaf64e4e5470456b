"""How a password or a session leads to its account. Sessions store this class's path."""

from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest

from tournaments.core.precompiled import precompiled_first
from tournaments.players.addresses import accounts_with
from tournaments.players.barred_names import accounts_once_named
from tournaments.players.models import User
from tournaments.players.password_tries import try_password


class AccountBackend(AuthenticationBackend):
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> User | None:
        """Every form that asks for a password comes here, so they all share one count.

        A closed account is returned too. The forms say that it is closed, and it gets no session.
        """
        login = credentials.get("username") or credentials.get("email")
        if not (login and (password := credentials.get("password"))):
            return None
        accounts = accounts_named(login)
        if request is None:
            return next((one for one in accounts if one.check_password(password)), None)
        return try_password(request, login, accounts, password)

    def get_user(self, user_id: int) -> User | None:
        """A banned player's sessions sign nobody in, on pages, sockets and the API alike."""
        return _open_account(user_id)

    def get_all_permissions(self, user: Any, obj: Any = None) -> set[str]:
        """Most pages ask whether their visitor moderates, and few have any right to look up."""
        has_rights = getattr(user, "has_rights", True)
        return super().get_all_permissions(user, obj) if has_rights else set()


@precompiled_first
def _open_account(user_id: int) -> QuerySet[User]:
    given = (User.user_permissions.through, User.groups.through)
    own, by_group = (Exists(rows.objects.filter(user=OuterRef("pk"))) for rows in given)
    accounts = User.objects.filter(pk=user_id, is_active=True, player__banned_at=None)
    return accounts.annotate(has_rights=Q(is_superuser=True) | own | by_group)


def accounts_named(login: str) -> list[User]:
    """By username, or by address. An operator may have made a username that looks like one."""
    accounts = list(User.objects.filter(username__iexact=login))
    if "@" in login:
        accounts += [one for one in accounts_with(login) if one not in accounts]
    return accounts or list(accounts_once_named(login))
