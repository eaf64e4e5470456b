"""The session engine. Use renews a session, since a guest's history hangs on it."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.backends import db
from django.utils import timezone

RENEWED_EVERY = timedelta(days=1)


class SessionStore(db.SessionStore):
    """Django signs sessions with this class's name, so the stored ones need it to stay the same."""

    def load(self) -> dict[str, Any]:
        row = self._get_session_from_db()  # type: ignore[attr-defined]
        if row is None:
            return {}
        data = self.decode(row.session_data)
        now = timezone.now()
        renewed = self.get_expiry_date(modification=now, expiry=data.get("_session_expiry"))
        if renewed - row.expire_date >= RENEWED_EVERY:
            self.modified = True  # The middleware then saves it, and sends the cookie again.
        return data

    def is_empty(self) -> bool:
        """The middleware deletes an empty session's cookie, which is right only on signing out.

        Another tab's request may still be under way with the key that signing in has replaced.
        Its answer would delete the new cookie, and with it a guest's only way in.
        """
        return self.modified and super().is_empty()
