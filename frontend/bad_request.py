"""The page for a request that Django itself refuses, such as one that is too large."""

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.template.loader import render_to_string


def explain_bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Rendered without the request, which may be refused before it has a session or a user."""
    return HttpResponseBadRequest(render_to_string("400.html"))
