"""For the preview of a decision: `{% load results %}`."""

from fractions import Fraction

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tournaments.language import figure

register = template.Library()


@register.simple_tag
def change(before: object, after: object) -> SafeString:
    """A value that stays is shown once."""
    was, now = (figure(one) if isinstance(one, Fraction) else one for one in (before, after))
    if was == now:
        return format_html('<span class="muted">{}</span>', now)
    return format_html('<span class="muted">{} →</span> <b>{}</b>', was, now)
