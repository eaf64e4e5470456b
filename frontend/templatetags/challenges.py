"""Ladders on pages that are about something else: `{% load challenges %}`."""

from typing import Any

from django import template

from tournaments.matches.models import Match
from tournaments.matches.referee.state import Kind
from tournaments.messages import Person
from tournaments.notices.words import spell
from tournaments.organizations.models import Organization
from tournaments.players.models import Player
from tournaments.ranked.ladders import listings, news
from tournaments.ranked.models import Challenge, Ladder

IN_THE_HUB = 6
MOST_LISTED = 50

register = template.Library()


@register.filter
def verdict(challenge: Challenge) -> str:
    return spell(news.verdict(challenge), {Person(one.pk): one.name for one in challenge.players})


@register.inclusion_tag("challenges/hub_panel.html")
def ladders_panel(me: Player | None) -> dict[str, Any]:
    return {
        "me": me,
        "ladders": listings.ladders(me or None).filter(closed_at=None)[:IN_THE_HUB],
        "challenges": listings.open_challenges_of(me) if me else [],
    }


@register.simple_tag
def ladders_of_organization(organization: Organization, me: Player | None) -> list[Ladder]:
    return list(listings.ladders(me or None).filter(organization=organization)[:MOST_LISTED])


@register.inclusion_tag("challenges/player_panel.html")
def ladders_of_player(player: Player) -> dict[str, Any]:
    climbed = listings.described(player).filter(
        pk__in=player.rungs.values("ladder"), hidden_at=None
    )
    return {"ladders": climbed[:MOST_LISTED]}


@register.simple_tag
def challenge_of(match: Match) -> Challenge | None:
    return Challenge.objects.filter(match=match).first() if match.kind == Kind.RANKED else None
