"""Turns a service's refusal into a sentence on the page that the visitor came from."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from games.refusal import Refusal

View = Callable[..., HttpResponse]


class RefusalMiddleware(MiddlewareMixin):
    """For a view behind a button. A form with fields uses `refusals_in` instead."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        messages.error(request, error.message)
        came_from = request.headers.get("Referer", "")
        is_ours = url_has_allowed_host_and_scheme(came_from, {request.get_host()})
        # A redirect keeps its Referer, so a page that refuses to be shown would lead to itself.
        is_loop = request.method != "POST" and came_from == request.build_absolute_uri()
        return redirect(came_from if is_ours and not is_loop else "/")


@contextmanager
def refusals_in(form: BaseForm, field: str = "") -> Iterator[None]:
    """Shows a refusal beside this field, or the one that its code names, or else above them all."""
    try:
        yield
    except Refusal as refusal:
        field = field or refusal.code.removeprefix("bad_")
        form.add_error(field if field in form.fields else None, refusal.message)
