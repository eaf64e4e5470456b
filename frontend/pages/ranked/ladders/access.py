"""How a page gets its ladder or its challenge. `route_access` guards a hidden ladder."""

from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from frontend.pages.organize.organizations.access import with_role
from frontend.refusals import View
from frontend.visitors import player_or_new_guest
from tournaments.organizations.roles import ORGANIZING_ROLES
from tournaments.ranked.models import Challenge, Ladder


def find_ladder(ladder_id: str) -> Ladder:
    ladders = Ladder.objects.select_related("organization__personal_of")
    return get_object_or_404(ladders, pk=ladder_id)


def find_challenge(ladder: Ladder, challenge_id: int) -> Challenge:
    challenges = ladder.challenges.select_related("challenger", "defender", "match")
    return get_object_or_404(challenges, pk=challenge_id)


def for_accounts(view: View) -> View:
    """Calls `view(request, actor, ladder, ...)`."""

    @login_required
    @wraps(view)
    def wrapper(request: HttpRequest, ladder_id: str, **arguments: Any) -> HttpResponse:
        return view(request, player_or_new_guest(request), find_ladder(ladder_id), **arguments)

    return wrapper


for_organizers = with_role(ORGANIZING_ROLES, "ladder_id", lambda request, pk: find_ladder(pk))
