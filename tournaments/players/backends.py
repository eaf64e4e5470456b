"""How a session leads to its account."""

from allauth.account.auth_backends import AuthenticationBackend

from tournaments.players.models import User


class AccountBackend(AuthenticationBackend):
    def get_user(self, user_id: int) -> User | None:
        """A banned player's sessions sign nobody in, on pages, sockets and the API alike."""
        return User.objects.filter(pk=user_id, is_active=True, player__banned_at=None).first()
