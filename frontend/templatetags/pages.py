"""Small pieces that every template has without loading them."""

from datetime import datetime
from functools import lru_cache
from typing import Any

import segno
from django import template
from django.templatetags.static import static
from django.utils import dateformat
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from frontend import links
from games.contract import Game
from games.options import Options
from tournaments.core.moments import written
from tournaments.language import listed
from tournaments.matches.listings import listed_name
from tournaments.players.guests import is_nameless

register = template.Library()
register.filter("absolute", links.absolute)
register.filter(is_nameless)
register.filter(listed_name)
register.filter("in_zone", written)


@register.simple_tag
def css(*names: str) -> SafeString:
    """Links these sheets of `static/css/`."""
    addresses = ([static(f"css/{name}.css")] for name in names)
    return format_html_join("\n", '<link rel="stylesheet" href="{}">', addresses)


@register.simple_tag
def js(*names: str) -> SafeString:
    """Runs these modules of `static/js/`."""
    addresses = ([static(f"js/{name}.js")] for name in names)
    return format_html_join("\n", '<script type="module" src="{}"></script>', addresses)


@register.simple_tag
def icon(name: str) -> SafeString:
    sprite = static("img/icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
def when(moment: datetime) -> SafeString:
    """A time that the browser rewrites in the viewer's zone."""
    return format_html(
        '<time datetime="{}" data-local>{}</time>', moment.isoformat(), written(moment)
    )


@register.simple_tag
def day(moment: datetime, unit: str = "day", element: str = "time") -> SafeString:
    """The day, or the "month", that it was in the viewer's zone. In a drawing, use a "tspan"."""
    fallback = dateformat.format(moment, {"day": "j M Y", "month": "F Y"}[unit])
    return format_html(
        '<{0} datetime="{1}" data-local="{2}">{3}</{0}>',
        element,
        moment.isoformat(),
        unit,
        fallback,
    )


@register.simple_tag
def live(element_id: str, *subject: object, source: str = "") -> SafeString:
    """The attributes of an element that `js/live.js` brings up to date after `refresh_pages`.

    The parts of the subject are joined by colons. The element is taken from the address that the
    browser shows unless `source` names another.
    """
    attributes = 'id="{}" data-live="{}" hx-ext="morph"' + (' data-source="{}"' if source else "")
    return format_html(attributes, element_id, ":".join(map(str, subject)), source)


@register.filter
def separator(loop: dict[str, int]) -> str:
    """What follows this item of a `forloop` whose items read "A, B and C"."""
    return listed("\0" * (loop["counter0"] + loop["revcounter"])).split("\0")[loop["counter"]]


@register.simple_tag
def socket_address() -> str:
    """The site's own, as `ws://` or `wss://`."""
    return links.absolute("").replace("http", "ws", 1)


@register.simple_tag
@lru_cache(maxsize=1024)
def qr_code(address: str) -> SafeString:
    image = segno.make(address).svg_data_uri(border=3, light="#fff", omitsize=True)
    return format_html('<img class="qr" src="{}" alt="QR code for {}">', image, address)


@register.simple_tag
def board_file(game: Game[Any], name: str) -> str:
    return static(f"boards/{game.key}/{name}")


@register.filter
def unusual_options(game: Game[Any], options: Options) -> list[str]:
    """A label for each option that is not at its default."""
    return [
        option.label_of(options[option.key])
        for option in game.options
        if options[option.key] != option.default
    ]
