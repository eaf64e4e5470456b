"""Runs a view under a receipt, and turns its response into bytes and back."""

from collections.abc import Callable
from typing import Any

import msgspec
from django.db import connection
from django.http import HttpResponse, HttpResponseRedirect
from django.http.response import ResponseHeaders

from tournaments.receipts.submissions import Submission

REPLAYED = "Idempotent-Replayed"
_READS = ("SELECT", "(SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK")


class Reply(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: dict[str, tuple[str, dict[str, Any]]]
    """Each one's value and attributes."""
    content: bytes

    @classmethod
    def decode(cls, stored: bytes) -> "Reply":
        return msgspec.msgpack.decode(stored, type=cls)

    def replay(self) -> HttpResponse:
        location = self.headers.get("Location")
        response = HttpResponseRedirect(location) if location else HttpResponse()
        response.status_code, response.content = self.status, self.content
        response.headers = ResponseHeaders(self.headers | {REPLAYED: "true"})
        for name, (value, attributes) in self.cookies.items():
            response.cookies[name] = value
            response.cookies[name].update(attributes)
        return response


def carry_out(submission: Submission, view: Callable[[], HttpResponse]) -> HttpResponse:
    """The receipt is kept unless the request certainly did nothing, as with a preview or an error.

    A redirect always keeps it, since a form may have sent mail without writing a row.
    """
    has_written = False

    def watch(execute: Callable[..., Any], statement: object, *arguments: Any) -> Any:
        nonlocal has_written
        has_written |= not str(statement).lstrip().startswith(_READS)
        return execute(statement, *arguments)

    response = None
    try:
        with connection.execute_wrapper(watch):
            response = view()
    finally:
        kind = response.status_code // 100 if response else 5
        if kind == 4 or not (has_written or kind == 3):
            submission.drop()
        elif response is None or kind == 5 or response.streaming:
            submission.fail()
        else:
            submission.answer(_encode(response))
    return response


def lead_to(submission: Submission, location: str) -> None:
    """Answers that request in advance, so that it is never carried out."""
    if submission.take() is None:
        submission.answer(_encode(HttpResponseRedirect(location)))


def _encode(response: HttpResponse) -> bytes:
    cookies = {name: (cookie.value, dict(cookie)) for name, cookie in response.cookies.items()}
    reply = Reply(response.status_code, dict(response.headers), cookies, response.content)
    return msgspec.msgpack.encode(reply)
