"""Seasons and circuits on other pages: `{% load seasons %}`."""

from typing import Any

from django import template
from django.template.context import RequestContext
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from frontend.visitors import current_player
from tournaments.core import clock
from tournaments.events.models import Event
from tournaments.matches.models import Match
from tournaments.matches.referee.state import Kind
from tournaments.organizations.models import Organization
from tournaments.players.models import Player
from tournaments.ranked.circuits.listings import circuit_of, circuits_for
from tournaments.ranked.models import Circuit, SeasonStanding
from tournaments.ranked.seasons import listings
from tournaments.ranked.seasons.formula import Division
from tournaments.ratings.models import Pool

register = template.Library()
register.filter("moment", clock.to_datetime)

STANDINGS_SHOWN = 8


@register.simple_tag
def division_badge(division: Division | None, size: int = 48) -> SafeString:
    """Its name always stands beside it. Without a division it is an empty cell."""
    source = static(f"img/divisions/{division.key if division else 'unplaced'}.svg")
    return format_html(
        '<img class="thumbnail" src="{0}" alt="" width="{1}" height="{1}">', source, size
    )


@register.filter
def pool_name(pool: Pool) -> str:
    return listings.pool_name(pool.game, pool.variant)


@register.filter
def is_fading(standing: SeasonStanding) -> bool:
    """Whether absence is taking its points, or is about to."""
    return standing.due_at is not None and standing.progress.warning_ms <= clock.now_ms()


@register.inclusion_tag("seasons/panel.html", takes_context=True)
def season_panel(context: RequestContext) -> dict[str, Any]:
    season, me = listings.current_season(), current_player(context.request)
    mine = listings.standings_of(me).filter(season=season) if me and season else []
    return {"season": season, "standings": mine, "request": context.request}


@register.inclusion_tag("seasons/of_player.html")
def player_seasons(player: Player) -> dict[str, Any]:
    return {"standings": listings.standings_of(player)[:STANDINGS_SHOWN]}


@register.inclusion_tag("seasons/after_match.html", takes_context=True)
def season_step(context: RequestContext, match: Match) -> dict[str, Any]:
    me = current_player(context.request)
    if not (match.kind == Kind.RANKED and me and (season := listings.current_season())):
        return {}
    address = season.table_url(match.game, match.rules.variant(match.options))
    return {"season": season, "address": address, "step": listings.step_of(me, match, season)}


@register.inclusion_tag("circuits/of_organization.html", takes_context=True)
def organization_circuits(context: RequestContext, organization: Organization) -> dict[str, Any]:
    return {
        "organization": organization,
        "circuits": circuits_for(current_player(context.request), organization),
        "is_organizer": context["is_organizer"],
    }


@register.simple_tag
def public_circuit_of(event: Event) -> Circuit | None:
    """An event may have viewers who cannot see a private circuit."""
    circuit = circuit_of(event.pk)
    is_public = event.visibility == Event.Visibility.PUBLIC
    return (
        circuit if circuit and circuit.is_public and is_public and not circuit.is_hidden else None
    )
