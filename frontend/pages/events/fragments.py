"""Renders a list's rows, cards or boxes one by one, so that the list can be kept for everyone.

A viewer's page then takes the kept ones, and renders again only those that the viewer is in.
"""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from tournaments.events.reads.lineups import Lineup


def fragment(name: str, part: object, mine: Lineup | None = None) -> SafeString:
    """The template is given nothing but `part` and, for the viewer's own, `page.mine`."""
    context = {"part": part, "page": {"mine": mine}}
    return SafeString(render_to_string(f"events/{name}.html", context))
