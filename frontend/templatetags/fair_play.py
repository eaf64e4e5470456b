"""Reporting and moderating, on other pages: `{% load fair_play %}`."""

from typing import Any

from django import template
from django.template.context import RequestContext

from frontend.visitors import banned_guest
from tournaments.fair_play import publications
from tournaments.fair_play.models import Kind
from tournaments.fair_play.moderators import may_moderate
from tournaments.fair_play.publications import Publication
from tournaments.fair_play.reports import may_report, reportable_seats
from tournaments.fair_play.takedowns import takedowns_of
from tournaments.matches.models import Match, Seat
from tournaments.organizations.roles import STAFF_ROLES, role_of
from tournaments.players.models import Player

ROUTE_ARGUMENTS = {
    Kind.EVENT: "event_id",
    Kind.LADDER: "ladder_id",
    Kind.CIRCUIT: "circuit_id",
    Kind.ORGANIZATION: "slug",
}

register = template.Library()
register.filter(publications.case_path)
register.filter(may_report)


@register.filter
def can_report(seat: Seat | None, match: Match) -> bool:
    return bool(seat and reportable_seats(seat.player, match))


@register.inclusion_tag("fair_play/banners.html", takes_context=True)
def moderation_banners(context: RequestContext) -> dict[str, Any]:
    """Says on every page of something hidden that it is, and tells a banned guest so."""
    if "me" not in context:  # An error page, drawn without a request.
        return {}
    me: Player | None = context["me"]()
    shown: dict[str, Any] = {}
    if me is None and context.request.path != "/accounts/record/":
        shown["banned"] = banned_guest(context.request)
    if (subject := _subject_of(context)) and subject.is_hidden:
        shown["kind"] = publications.kind_of(subject)
        organization = publications.organization_of(subject)
        if me and (role_of(me, organization.pk) in STAFF_ROLES or may_moderate(me)):
            shown["takedown"] = takedowns_of(subject).filter(hides=True).first()
    return shown


@register.inclusion_tag("fair_play/links.html", takes_context=True)
def moderation_links(context: RequestContext) -> dict[str, Any]:
    """At the foot of every page of an event, an organization, a ladder or a circuit."""
    subject = _subject_of(context)
    if subject is None or context.get("is_staff") or context.get("is_organizer"):
        return {}
    return {
        "subject": subject,
        "kind": publications.kind_of(subject),
        "key": publications.public_key_of(subject),
        "perms": context.get("perms"),
    }


def _subject_of(context: RequestContext) -> Publication | None:
    """What the page's own address names. Each view gives it to its template under its kind."""
    route = getattr(getattr(context, "request", None), "resolver_match", None)
    for kind, argument in ROUTE_ARGUMENTS.items():
        if route and argument in route.kwargs:
            found = context.get(kind.value)
            return found if isinstance(found, publications.MODELS[kind]) else None
    return None
