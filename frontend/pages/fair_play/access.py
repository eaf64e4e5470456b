"""Who gets the moderators' pages."""

from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.refusals import View
from frontend.visitors import current_player
from games.refusal import Refusal
from tournaments.fair_play import moderators


def for_moderators(view: View) -> View:
    """Calls `view(request, actor, ...)`, which may refuse with `own_case`."""

    @login_required
    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        actor = current_player(request)
        if actor is None or not moderators.may_moderate(actor):
            raise PermissionDenied
        try:
            return view(request, actor, **arguments)
        except Refusal as refusal:
            if refusal.code != "own_case":
                raise
            return render(request, "fair_play/own_case.html", {"refusal": refusal}, status=403)

    return wrapper
