"""Times in a request's body. One with no offset is local to the zone that goes with it."""

import re
from datetime import datetime, time
from typing import Any

from rest_framework import serializers

from frontend.local_times import NoSuchTime, moment_of
from tournaments.events.settings.terms import time_zones


class LocalTimeField(serializers.DateTimeField):
    """Leaves a time without an offset as it is, for `in_zone`. DRF would read it as UTC."""

    def __init__(self, **options: Any) -> None:
        options.setdefault("help_text", "With no offset, it is local to `time_zone`.")
        super().__init__(**options)

    def enforce_timezone(self, value: datetime) -> datetime:
        return super().enforce_timezone(value) if value.tzinfo else value


class LocalHourField(serializers.TimeField):
    """An hour of any day, which can only be local. DRF would drop an offset without a word."""

    def to_internal_value(self, value: Any) -> time:
        if isinstance(value, str) and re.search("[-+Zz]", value):
            raise serializers.ValidationError("Leave the offset out, and give a `time_zone`.")
        return super().to_internal_value(value)


def in_zone(field: str, given: datetime, zone: str) -> datetime:
    if given.tzinfo:
        return given
    if zone not in time_zones():
        raise serializers.ValidationError({"time_zone": "Choose one such as Europe/Lisbon."})
    try:
        return moment_of(given, zone)
    except NoSuchTime as problem:
        raise serializers.ValidationError({field: str(problem)}) from None
