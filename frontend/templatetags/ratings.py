"""Ratings and places, on any page: `{% load ratings %}`."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.contract import Game
from tournaments.matches.models import Match, Seat
from tournaments.matches.placings import Placing
from tournaments.notices.words import spell
from tournaments.players.models import Player
from tournaments.ratings.explanations import explain_change, why_exempt, why_unrated
from tournaments.ratings.models import LedgerRow

STANDARD = "standard"
"""Stands in an address for the printed game, whose variant has no name."""

register = template.Library()


@register.simple_tag
def ledger_rows(match: Match) -> dict[int, LedgerRow]:
    """By player id. Empty for a match that is unrated, or not rated yet."""
    return {row.player_id: row for row in match.ledger_rows.all()}


@register.filter
def of_player(rows: dict[int, LedgerRow], player_id: int) -> LedgerRow | None:
    return rows.get(player_id)


@register.simple_tag
def rating_change(row: LedgerRow | None) -> SafeString:
    """The new rating, and how far it moved."""
    if row is None:
        return SafeString('<span class="muted small">unrated</span>')
    tone = "good" if row.change > 0 else "bad" if row.change else ""
    return format_html(
        '<span class="rating-change">{} <span class="badge {}">{}</span></span>',
        round(row.mu),
        tone,
        signed(row.change),
    )


@register.inclusion_tag("matches/why.html")
def why_rating(match: Match, seat: Seat | None) -> dict[str, Any]:
    """What an ended match did to the rating of the visitor, who had this seat or none."""
    if match.is_live:
        return {}
    if seat is None:
        return {"exempt": why_exempt(match)}
    if unrated := why_unrated(match, seat):
        return {"unrated": unrated}
    return {"why": explain_change(match, seat), "is_pending": True, "exempt": why_exempt(match)}


@register.filter
def seat_of(match: Match, player: Player | None) -> Seat | None:
    return next((one for one in match.seats.all() if player and one.player_id == player.pk), None)


@register.filter
def signed(points: int) -> str:
    return f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "±0"


@register.filter
def whole(rating: float) -> int:
    return round(rating)


@register.filter
def variant_name(variant: str) -> str:
    return variant.replace("-", " ").capitalize() or "Standard"


@register.simple_tag
def leaderboard_url(game: Game[Any], variant: str | None = "", with_bots: bool = False) -> str:
    """With a variant of None, the page chooses one."""
    path = reverse("leaderboard", args=[game] if variant is None else [game, variant or STANDARD])
    return f"{path}?bots=1" if with_bots else path


@register.simple_tag
def place_note(placing: Placing[Any] | None) -> SafeString:
    """Nothing where the score explains the place."""
    if not placing or placing.note is None:
        return SafeString("")
    tone = " bad" if placing.side.part.has_failed_to_stay else ""
    return format_html('<span class="badge place-note{}">{}</span>', tone, spell(placing.note, {}))
