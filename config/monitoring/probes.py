"""A load balancer or a scraper asks a web process by its own address, not by the site's name."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

PROBES = {"/healthz", "/healthz/web", "/metrics"}

Handler = Callable[[HttpRequest], HttpResponse]


def answer_probes_at_any_host(get_response: Handler) -> Handler:
    """A middleware. Their answers hold no link, so a forged `Host` has nothing to poison."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path in PROBES:
            request.META["HTTP_HOST"] = "localhost"
        return get_response(request)

    return middleware
