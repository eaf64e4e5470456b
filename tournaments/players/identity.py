"""Which player a browser is: its account's, or the guest that its session remembers."""

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import QuerySet

from tournaments.core.precompiled import precompiled_first
from tournaments.players.chosen_names import is_free_for_account
from tournaments.players.guests import create_guest, is_made_up
from tournaments.players.models import NAME_LENGTH, Player, User

GUEST_KEY = "guest_player"


@precompiled_first
def _player_of(user_id: int) -> QuerySet[Player]:
    return Player.objects.filter(user=user_id)


@precompiled_first
def _unbanned_guest(player_id: int) -> QuerySet[Player]:
    return Player.objects.filter(pk=player_id, user=None, deleted_at=None, banned_at=None)


def player_of_user(user: User) -> Player:
    """Made on first use, so that an account from `createsuperuser` or the admin has one too."""
    named = {"name": user.username[:NAME_LENGTH]}
    return _player_of(user.pk) or Player.objects.get_or_create(user=user, defaults=named)[0]


def find_player(user: AbstractBaseUser | AnonymousUser, session: SessionBase) -> Player | None:
    if isinstance(user, User):
        return player_of_user(user)
    return _unbanned_guest(session[GUEST_KEY]) if GUEST_KEY in session else None


def session_guest(session: SessionBase) -> QuerySet[Player]:
    """One or none, banned or not. For a session that has had no guest, it takes no query."""
    guests = Player.objects.filter(user=None, deleted_at=None)
    return guests.filter(pk=session[GUEST_KEY]) if GUEST_KEY in session else guests.none()


def start_guest(session: SessionBase, name: str | None = None) -> Player:
    guest = create_guest(name)
    session.cycle_key()
    session[GUEST_KEY] = guest.pk
    return guest


@transaction.atomic
def adopt_guest(user: User, session: SessionBase) -> None:
    """A new account takes over the session's guest: its history, its seats and a chosen name."""
    if guest := session_guest(session).select_for_update(no_key=True).first():
        guest.user = user
        guest.save(update_fields=["user"])
        if guest.withheld_name:  # The ban goes on hiding it.
            return
        if is_made_up(guest.name) or not is_free_for_account(guest.name, guest):
            guest.name = user.username[:NAME_LENGTH]
            guest.save(update_fields=["name"])
