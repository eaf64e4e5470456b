"""One request by one role, undone afterwards, and what came of it."""

import re
from dataclasses import dataclass
from unittest.mock import patch

from django.db import connection, transaction
from django.http import HttpResponse, SimpleCookie
from django.test import Client
from django.urls import reverse

from games.refusal import Refusal

NO_RIGHT = {
    "account_needed",
    "not_entered",
    "not_host",
    "not_organizer",
    "not_owner",
    "not_referee",
    "not_seated",
}
_WRITE = re.compile(r'\b(?:INSERT INTO|(?<!FOR )(?<!KEY )(?<!DO )UPDATE|DELETE FROM)\s+"?(\w+)')
_client = Client()


@dataclass
class Visit:
    response: HttpResponse
    refusals: dict[str, str]
    written: set[str]
    """Tables, but for the visitor's own session."""

    @property
    def is_denied(self):
        sign_in = (reverse("account_login"), reverse("admin:login"))
        return (
            self.response.status_code in (401, 403, 404, 410)
            or self.response.get("Location", "").startswith(sign_in)
            or bool(self.refusals.keys() & NO_RIGHT)
        )

    @property
    def text(self):
        """With the refusals, which the next page would show."""
        return self.response.content.decode(errors="replace") + str(self.refusals)

    def __str__(self):
        return f"{self.response.status_code}, refusals {self.refusals}, writes {self.written}"


def visit(cookie, method, path, data, *, headers=None, is_undone=True):
    refusals, written, make_refusal = {}, set(), Refusal.__init__

    def note_refusal(refusal, code, message):
        refusals[code] = message
        make_refusal(refusal, code, message)

    def note_write(execute, sql, *arguments):
        written.update(_WRITE.findall(str(sql)))
        return execute(sql, *arguments)

    as_json = {"content_type": "application/json"} if path.startswith("/api/") else {}
    _client.cookies = SimpleCookie(cookie)
    with (
        transaction.atomic(),
        connection.execute_wrapper(note_write),
        patch.object(Refusal, "__init__", note_refusal),
    ):
        response = getattr(_client, method)(path, data, headers=headers, **as_json)
        transaction.set_rollback(is_undone)
    return Visit(response, refusals, written - {"django_session"})
