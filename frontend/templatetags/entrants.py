"""Pieces of the pages about entrants: `{% load entrants %}`."""

from django import template

register = template.Library()


@register.filter
def spaced(code: str) -> str:
    """A join code as people read it out, such as "K7M 2QX"."""
    half = len(code) // 2
    return f"{code[:half]} {code[half:]}".upper()
