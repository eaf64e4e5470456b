"""Every error is `{"code", "message"}`."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.http import Http404, HttpRequest, JsonResponse
from django.urls import is_valid_path
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from games.refusal import Refusal
from tournaments.events.settings.terms import BadTerm

_STATUS_OF_CODE = {
    "comment_needed": 400,
    "reason_needed": 400,
    "reason_too_long": 400,
    "text_needed": 400,
    "too_long": 400,
    "account_needed": 403,
    "banned": 403,
    "not_host": 403,
    "not_moderator": 403,
    "not_organizer": 403,
    "not_owner": 403,
    "not_referee": 403,
    "not_reportable": 403,
    "invitation_gone": 404,
    "not_a_member": 404,
    "key_reused": 422,
}
_STATUS_OF_PREFIX = {"bad_": 400, "list_": 400, "unknown_": 400, "no_such_": 404}
_NOT_FOUND = {"code": "not_found", "message": "There is nothing at this address."}


def refuse(refusal: Refusal, status: int) -> Response:
    return Response({"code": refusal.code, "message": refusal.message}, status)


def _status_of(code: str) -> int:
    """A refusal that is not listed is a conflict with how things stand."""
    by_prefix = (status for start, status in _STATUS_OF_PREFIX.items() if code.startswith(start))
    return _STATUS_OF_CODE.get(code) or next(by_prefix, 409)


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, BadTerm):
        return refuse(Refusal(error.code, f"'{error.term}': {error.message}"), 400)
    if isinstance(error, Refusal):
        return refuse(error, _status_of(error.code))
    if isinstance(error, ObjectDoesNotExist | Http404):
        return Response(_NOT_FOUND, status=404)
    if isinstance(error, PermissionDenied):
        error = exceptions.PermissionDenied(*error.args)
    response = exception_handler(error, context)
    if response and isinstance(error, exceptions.APIException):
        code = getattr(error.detail, "code", error.default_code)
        response.data = {"code": code, "message": " ".join(_sentences(error.detail))}
    return response


@csrf_exempt
def not_found(request: HttpRequest) -> JsonResponse:
    path = request.path_info
    other, advice = (path[:-1], "without") if path.endswith("/") else (f"{path}/", "with")
    found = is_valid_path(other)
    is_near = found and found.func is not not_found
    hint = {"message": f"End the address {advice} a slash."} if is_near else {}
    return JsonResponse(_NOT_FOUND | hint, status=404)


def _sentences(detail: Any, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _sentences(inner, field or ("" if key == "non_field_errors" else key))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _sentences(inner, field)
    else:
        yield f"'{field}': {detail}" if field else str(detail)
