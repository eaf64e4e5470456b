"""The queue, ladders, seasons and circuits, on any page: `{% load ranked %}`."""

from typing import Any

from django import template
from django.template.context import RequestContext
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from frontend.pages.ranked.queue.dock import dock_context
from frontend.visitors import current_player
from tournaments.core import clock
from tournaments.events.models import Event
from tournaments.matches.models import Match
from tournaments.matches.referee.state import Kind
from tournaments.messages import Person
from tournaments.notices.words import spell
from tournaments.organizations.models import Organization
from tournaments.players.models import Player
from tournaments.ranked.circuits.listings import circuit_of, circuits_for
from tournaments.ranked.ladders import listings as ladders
from tournaments.ranked.ladders import news
from tournaments.ranked.models import Challenge, Circuit, Ladder, SeasonStanding, Ticket
from tournaments.ranked.queue.cooldowns import cooldown_of
from tournaments.ranked.queue.listings import coming_hours
from tournaments.ranked.seasons import listings as seasons
from tournaments.ranked.seasons.formula import Division
from tournaments.ratings.models import Pool

LADDERS_IN_HUB = 6
MOST_LADDERS = 50
STANDINGS_SHOWN = 8

register = template.Library()
register.filter("moment", clock.to_datetime)


@register.inclusion_tag("ranked/dock.html", takes_context=True)
def queue_dock(context: RequestContext) -> dict[str, Any]:
    return dock_context(context["me"]())


@register.inclusion_tag("ranked/in_lobby.html")
def ranked_in_lobby() -> dict[str, Any]:
    return {"waiting": Ticket.objects.count(), "hour": next(iter(coming_hours()), None)}


@register.inclusion_tag("ranked/again.html", takes_context=True)
def queue_again(context: RequestContext, match: Match) -> dict[str, Any]:
    player = context["me"]() if match.kind == Kind.RANKED else None
    if player is None or not player.used_tickets.filter(match=match).exists():
        return {}
    return {"match": match, "cooldown": cooldown_of(player)}


@register.filter
def verdict(challenge: Challenge) -> str:
    return spell(news.verdict(challenge), {Person(one.pk): one.name for one in challenge.players})


@register.inclusion_tag("challenges/hub_panel.html")
def ladders_panel(me: Player | None) -> dict[str, Any]:
    return {
        "me": me,
        "ladders": ladders.ladders(me or None).filter(closed_at=None)[:LADDERS_IN_HUB],
        "challenges": ladders.open_challenges_of(me) if me else [],
    }


@register.simple_tag
def ladders_of_organization(organization: Organization, me: Player | None) -> list[Ladder]:
    return list(ladders.ladders(me or None).filter(organization=organization)[:MOST_LADDERS])


@register.inclusion_tag("challenges/player_panel.html")
def ladders_of_player(player: Player) -> dict[str, Any]:
    climbed = ladders.described(player).filter(pk__in=player.rungs.values("ladder"), hidden_at=None)
    return {"ladders": climbed[:MOST_LADDERS]}


@register.simple_tag
def challenge_of(match: Match) -> Challenge | None:
    return Challenge.objects.filter(match=match).first() if match.kind == Kind.RANKED else None


@register.simple_tag
def division_badge(division: Division | None, size: int = 48) -> SafeString:
    """Its name always stands beside it. Without a division it is an empty cell."""
    source = static(f"img/divisions/{division.key if division else 'unplaced'}.svg")
    return format_html(
        '<img class="thumbnail" src="{0}" alt="" width="{1}" height="{1}">', source, size
    )


@register.filter
def pool_name(pool: Pool) -> str:
    return seasons.pool_name(pool.game, pool.variant)


@register.filter
def is_fading(standing: SeasonStanding) -> bool:
    """Whether absence is taking its points, or is about to."""
    return standing.due_at is not None and standing.progress.warning_ms <= clock.now_ms()


@register.inclusion_tag("seasons/panel.html", takes_context=True)
def season_panel(context: RequestContext) -> dict[str, Any]:
    season, me = seasons.current_season(), current_player(context.request)
    mine = seasons.standings_of(me).filter(season=season) if me and season else []
    return {"season": season, "standings": mine, "request": context.request}


@register.inclusion_tag("seasons/of_player.html")
def player_seasons(player: Player) -> dict[str, Any]:
    return {"standings": seasons.standings_of(player)[:STANDINGS_SHOWN]}


@register.inclusion_tag("seasons/after_match.html", takes_context=True)
def season_step(context: RequestContext, match: Match) -> dict[str, Any]:
    me = current_player(context.request)
    if not (match.kind == Kind.RANKED and me and (season := seasons.current_season())):
        return {}
    address = season.table_url(match.game, match.rules.variant(match.options))
    return {"season": season, "address": address, "step": seasons.step_of(me, match, season)}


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
