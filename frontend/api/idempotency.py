"""A request with an `Idempotency-Key` takes effect once."""

import json
import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpResponse
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from frontend.api.authentication import Caller
from frontend.once.replies import Reply, carry_out
from games.refusal import Refusal
from tournaments.receipts.submissions import Submission

HEADER = "Idempotency-Key"
KEY_PATTERN = "^[!-~]{1,255}$"


def submission_of(request: Request) -> Submission | None:
    """Callers who are not players yet cannot be told apart, and must not get each other's reply."""
    key = request.headers.get(HEADER)
    if key is None or request.method in SAFE_METHODS or not isinstance(request.auth, Caller):
        return None
    if not re.fullmatch(KEY_PATTERN, key):
        raise Refusal("bad_key", f"Give {HEADER} 1 to 255 ASCII characters, with no spaces.")
    by_token = request.headers.get("Authorization")
    return Submission(
        caller=f"player {request.auth.player.pk}",
        key=key,
        content=json.dumps([request.method, request.get_full_path(), request.data], sort_keys=True),
        secret=by_token or request.COOKIES.get(settings.CSRF_COOKIE_NAME, ""),
    )


def only_once(
    view: APIView, handler: Callable[..., Response], submission: Submission
) -> Callable[..., HttpResponse]:
    def handle(request: Request, **path: Any) -> HttpResponse:
        def render() -> HttpResponse:
            try:
                response = handler(request, **path)
            except Exception as error:
                response = view.handle_exception(error)  # It raises again what is no refusal.
            final = view.finalize_response(request, response)
            return final.render() if isinstance(final, Response) else final

        earlier = submission.take()
        return Reply.decode(earlier.reply).replay() if earlier else carry_out(submission, render)

    return handle
