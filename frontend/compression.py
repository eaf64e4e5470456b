"""Compresses pages and the API's answers, unless their length could give a secret away.

Text that repeats part of a secret makes a compressed page shorter. So whoever can put words on the
page, by a link or by an entrant's name, and can watch the network, can spell the secret out
(BREACH). Django masks the CSRF token and pads what it compresses, but padding only slows that down.
"""

import re

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

_TEXT = ("text/", "application/json", "application/vnd.oai.openapi")
_SECRET = re.compile(
    rb"/(join|claim|mail|invitations/link|administrator|reset/key)/\w"
    rb'|invitation(=|":")\w|"(join-code|qr)"'
)
"""What lets its holder in: a secret link, an invitation, a join code, or a QR code of any."""


class CompressionMiddleware(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if (
            isinstance(response, HttpResponse)
            and response.get("Content-Type", "").startswith(_TEXT)
            and not (_may_echo(request, response) or _SECRET.search(response.content))
        ):
            return super().process_response(request, response)
        return response


def _may_echo(request: HttpRequest, response: HttpResponse) -> bool:
    """A form's answer repeats what was typed, and is the only place where a new token is shown.

    An error repeats its address, and a page its query, which another site's link can choose. That
    site cannot add the header of htmx or of a token, and without cookies a page is nobody's own.
    """
    is_scripted = "HX-Request" in request.headers or "Authorization" in request.headers
    has_query = bool(request.GET and request.COOKIES and not is_scripted)
    return request.method != "GET" or response.status_code != 200 or has_query
