"""Which player a browser is: its account's, or the guest that its session remembers."""

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.contrib.sessions.backends.base import SessionBase

from tournaments.players.guests import create_guest, is_another_accounts, is_made_up
from tournaments.players.models import NAME_LENGTH, Player, User

GUEST_KEY = "guest_player"


def player_of_user(user: User) -> Player:
    """Made on first use, so that an account from `createsuperuser` or the admin has one too."""
    name = user.username[:NAME_LENGTH]
    return Player.objects.get_or_create(user=user, defaults={"name": name})[0]


def find_player(user: AbstractBaseUser | AnonymousUser, session: SessionBase) -> Player | None:
    if isinstance(user, User):
        return player_of_user(user)
    if GUEST_KEY not in session:
        return None
    guests = Player.objects.filter(user=None, deleted_at=None, banned_at=None)
    return guests.filter(pk=session[GUEST_KEY]).first()


def start_guest(session: SessionBase, name: str | None = None) -> Player:
    guest = create_guest(name)
    session.cycle_key()
    session[GUEST_KEY] = guest.pk
    return guest


def adopt_guest(user: User, session: SessionBase) -> None:
    """A new account takes over the session's guest: its history, its seats and a chosen name."""
    guest_id = session.get(GUEST_KEY)
    unclaimed = Player.objects.filter(pk=guest_id, user=None, deleted_at=None) if guest_id else None
    if unclaimed is not None and (guest := unclaimed.first()):
        keeps_name = not is_made_up(guest.name) and not is_another_accounts(guest.name, guest)
        name = guest.name if keeps_name else user.username[:NAME_LENGTH]
        unclaimed.update(user=user, name=name)
