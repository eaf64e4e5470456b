"""Ranked play is for people with an account."""

from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from frontend.refusals import View
from frontend.visitors import current_player


def for_accounts(view: View) -> View:
    """Calls `view(request, player, ...)`. A button's address is no page to come back to."""

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(reverse("ranked"))
        return view(request, current_player(request), **arguments)

    return wrapper
