"""Keeps personal pages out of caches, and so off a shared tablet's Back button after sign-out."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from frontend.wrong_method import Handler


def keep_personal_pages_unstored(get_response: Handler) -> Handler:
    """A middleware. A view that sets its own `Cache-Control` keeps it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        has_session = settings.SESSION_COOKIE_NAME in {*request.COOKIES, *response.cookies}
        if (has_session or "Authorization" in request.headers) and "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return middleware
