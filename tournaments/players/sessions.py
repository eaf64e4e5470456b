"""The session engine. Use renews a session, since a guest's history hangs on it."""

from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from tournaments.core.precompiled import precompiled

RENEWED_EVERY = timedelta(days=1)


@precompiled
def _stored(key: str | None, now: datetime) -> QuerySet[Session, tuple[str, datetime]]:
    unexpired = Session.objects.filter(pk=key, expire_date__gt=now)
    return unexpired.values_list("session_data", "expire_date")


class SessionStore(db.SessionStore):
    """Django signs sessions with this class's name, so the stored ones need it to stay the same."""

    def load(self) -> dict[str, Any]:
        now = timezone.now()
        for encoded, expires_at in _stored(self.session_key, now):
            data = self.decode(encoded)
            renewed = self.get_expiry_date(modification=now, expiry=data.get("_session_expiry"))
            if renewed - expires_at >= RENEWED_EVERY:
                self.modified = True  # The middleware then saves it, and sends the cookie again.
            return data
        self._session_key = None  # A key that a visitor has made up is never stored.
        return {}

    def is_empty(self) -> bool:
        """The middleware deletes an empty session's cookie, which is right only on signing out.

        Another tab's request may still be under way with the key that signing in has replaced.
        Its answer would delete the new cookie, and with it a guest's only way in.
        """
        return self.modified and super().is_empty()
