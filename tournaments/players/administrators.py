"""The first administrator, who is made by a link that only the operator has seen."""

import secrets
from collections.abc import Callable, Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.players.models import AdminInvitation, User
from tournaments.players.tokens import digest_of

LINK_LASTS = timedelta(hours=1)


def has_administrator() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def invite_administrator() -> str | None:
    """The secret of a new link, or None if the site has its administrator."""
    if has_administrator():
        AdminInvitation.objects.all().delete()
        return None
    secret = secrets.token_urlsafe(24)
    made = AdminInvitation.objects.create(digest=digest_of(secret))
    # On the site's clock, since the machine that checks it may be another.
    AdminInvitation.objects.filter(pk=made.pk).update(created_at=clock.now())
    return secret


def require_invitation(secret: str) -> None:
    if has_administrator():
        raise Refusal("link_used", "This site already has its administrator.")
    invitation = AdminInvitation.objects.filter(digest=digest_of(secret)).first()
    if invitation is None:
        raise Refusal("bad_link", "It may have been cut short, or be meant for another site.")
    if clock.now() - invitation.created_at > LINK_LASTS:
        raise Refusal("bad_link", "It has expired. A link like this works for one hour.")


@transaction.atomic
def appoint_administrator(secret: str, get_account: Callable[[], User]) -> User:
    """`get_account` may make one. Of two who come at once, the second is refused before that."""
    list(AdminInvitation.objects.order_by("pk").select_for_update())
    require_invitation(secret)
    user = get_account()
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
    AdminInvitation.objects.all().delete()
    return user


def leaves_no_administrator(account_ids: Collection[int | None]) -> bool:
    """Whether these accounts are all the administrators that the site has."""
    administrators = set(_administrators().values_list("pk", flat=True))
    return bool(administrators) and administrators <= set(account_ids)


def require_another_administrator(account_id: int | None) -> None:
    """Before an account is deleted, closed or stripped of its rights. Call it in a transaction.

    Of two administrators who leave at once, the second waits here and is refused.
    """
    if account_id is None or not _administrators().filter(pk=account_id).exists():
        return
    list(_administrators().order_by("pk").select_for_update(no_key=True, of=["self"]))
    if leaves_no_administrator([account_id]):
        raise Refusal(
            "last_administrator",
            "This is the site's only administrator, so nobody could run the site afterwards. "
            "Make another account an administrator first.",
        )


def _administrators() -> QuerySet[User]:
    """Those who can open the administration and do everything in it."""
    able = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    return able.filter(player__banned_at=None)
