"""The one way in which the server writes a moment. A browser then shows it in the viewer's zone."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils import dateformat


def written(moment: datetime, zone: str = "UTC") -> str:
    """It always names the zone, since a letter's reader may be in another."""
    text = dateformat.format(moment.astimezone(ZoneInfo(zone)), r"l j F Y \a\t H:i")
    return f"{text} ({zone.replace('_', ' ')})"
