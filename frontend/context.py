"""What every template may use. Each value costs a query only where it is used."""

from functools import cache
from typing import Any

from django.http import HttpRequest

from frontend.visitors import current_player
from tournaments.events.entries.names import name_they_know
from tournaments.matches.listings import running_match_of


def visitor(request: HttpRequest) -> dict[str, Any]:
    me = cache(lambda: current_player(request))
    return {
        "me": me,
        "my_name": cache(lambda: name_they_know(player) if (player := me()) else ""),
        "my_match": cache(lambda: running_match_of(me())),
    }
