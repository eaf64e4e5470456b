"""Reporting, on a match's pages: `{% load fair_play %}`."""

from django import template

from tournaments.fair_play.reports import reportable_seats
from tournaments.matches.models import Match, Seat

register = template.Library()


@register.filter
def can_report(seat: Seat | None, match: Match) -> bool:
    return bool(seat and reportable_seats(seat.player, match))
