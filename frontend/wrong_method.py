"""Django answers a wrong method with a blank page, as after signing in on the way to a button."""

from collections.abc import Callable
from pathlib import PurePosixPath

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render
from django.urls import is_valid_path

Handler = Callable[[HttpRequest], HttpResponse]


def explain_wrong_method(get_response: Handler) -> Handler:
    """A middleware. The API's own 405 is of another class, and stays JSON."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not isinstance(response, HttpResponseNotAllowed):
            return response
        above = (f"{path}/" for path in PurePosixPath(request.path).parents[:-1])
        context = {"parent": next(filter(is_valid_path, above), None)}
        page = render(request, "405.html", context, status=response.status_code)
        page["Allow"] = response["Allow"]
        return page

    return middleware
