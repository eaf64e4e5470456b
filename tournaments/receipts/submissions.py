"""Takes a request once, and keeps its reply for whoever sends a copy.

The receipt is committed before the work begins. So a crash in between can leave a request undone,
which its sender is told, and can never do it twice.
"""

import base64
import time
import zlib
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.db import connection
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.receipts.models import Receipt

LASTS = timedelta(hours=24)
WAIT_S = 10.0
"""How long a copy waits for the first to be answered."""
LOOK_EVERY_S = 0.05
LONGEST_WORK = timedelta(minutes=2)
"""A request that has had no reply for this long went down with its process."""

_TAKE = """
INSERT INTO receipts_receipt AS receipt (key, fingerprint, created_at) VALUES (%s, %s, %s)
ON CONFLICT (key) DO UPDATE
SET fingerprint = excluded.fingerprint, created_at = excluded.created_at, reply = NULL
WHERE receipt.created_at <= %s
"""
_REPLY = "UPDATE receipts_receipt SET reply = %s WHERE key = %s"


@dataclass(frozen=True, slots=True)
class Earlier:
    reply: bytes
    age: timedelta


@dataclass(frozen=True, slots=True)
class Submission:
    caller: str
    key: str
    """What the caller calls this request."""
    content: str
    """Its route and its body."""
    secret: str
    """What the caller holds and the site does not store. The reply is encrypted with it, so the
    database and its backups hold no cookie, token or name that a reply had."""

    def take(self) -> Earlier | None:
        """None if it is new, and is now to be carried out. Then call `answer`, `fail` or `drop`."""
        gives_up_s = time.monotonic() + WAIT_S
        while not self._is_first():
            if (receipt := self._receipt().first()) and (earlier := self._read(receipt)):
                return earlier
            if time.monotonic() > gives_up_s:
                raise Refusal("in_progress", "This is still being done. Look again in a moment.")
            time.sleep(LOOK_EVERY_S)
        return None

    def answer(self, reply: bytes) -> None:
        _execute(_REPLY, self._cipher().encrypt(zlib.compress(reply, level=1)), self._digest())

    def fail(self) -> None:
        """It broke off after it may have changed something."""
        _execute(_REPLY, b"", self._digest())

    def drop(self) -> None:
        """It changed nothing, so it may be tried again."""
        self._receipt().delete()

    def _is_first(self) -> bool:
        now = clock.now()
        return _execute(_TAKE, self._digest(), self._digest(self.content), now, now - LASTS) > 0

    def _read(self, receipt: Receipt) -> Earlier | None:
        age = clock.now() - receipt.created_at
        if receipt.fingerprint != self._digest(self.content):
            raise Refusal("key_reused", "This key was used for another request. Use a new one.")
        if receipt.reply is None and age < LONGEST_WORK:
            return None
        if not receipt.reply:
            advice = "We cannot tell whether this went through. Check before you try it again."
            raise Refusal("outcome_unknown", advice)
        try:
            return Earlier(zlib.decompress(self._cipher().decrypt(bytes(receipt.reply))), age)
        except InvalidToken:
            raise already_done() from None

    def _receipt(self) -> QuerySet[Receipt]:
        return Receipt.objects.filter(key=self._digest())

    def _digest(self, *parts: str) -> str:
        value = ascii((self.caller, self.key, *parts))
        return salted_hmac("receipt", value, algorithm="sha256").hexdigest()

    def _cipher(self) -> Fernet:
        key = bytes.fromhex(self._digest(self.content, self.secret))
        return Fernet(base64.urlsafe_b64encode(key))


def _execute(statement: str, *values: Any) -> int:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.rowcount


def already_done() -> Refusal:
    return Refusal("already_done", "This was sent before, so it has not been done again.")


def expired_receipts() -> QuerySet[Receipt]:
    return Receipt.objects.filter(created_at__lte=clock.now() - LASTS)
