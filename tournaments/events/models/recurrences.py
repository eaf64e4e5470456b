from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from dateutil import rrule
from django.db import models

from tournaments.core.due import DueWork
from tournaments.language import ordinal

_DAYS_IN_ANY_MONTH = 28


class Recurrence(DueWork):
    """Makes an event come again. It is due once its latest event has started or is cancelled."""

    class Rule(models.TextChoices):
        WEEKLY = "weekly", "Every week"
        MONTHLY_BY_WEEKDAY = "monthly-by-weekday", "Every month, on the same weekday"
        MONTHLY_BY_DATE = "monthly-by-date", "Every month, on the same date"

    rule = models.CharField(max_length=20, choices=Rule)
    first_at = models.DateTimeField(help_text="Gives the day and the hour, read in the zone.")
    time_zone = models.CharField(max_length=64)
    stopped_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        first = self._first
        match self.rule:
            case self.Rule.WEEKLY:
                return f"Every {first:%A}"
            case self.Rule.MONTHLY_BY_DATE:
                return f"The {ordinal(first.day)} of every month"
        week = "last" if self._week < 0 else ordinal(self._week)
        return f"The {week} {first:%A} of every month"

    def next_after(self, moment: datetime) -> datetime:
        """Days are counted on the organizer's calendar, so each has exactly one start.

        An hour that the clocks skip comes an hour later, and one that they repeat is the first.
        """
        zone = ZoneInfo(self.time_zone)
        starts = (wall.replace(tzinfo=zone).astimezone(UTC) for wall in self._wall_times())
        return next(start for start in starts if start > moment)

    def local_start(self, moment: datetime) -> datetime:
        """The usual hour on that day, in the organizer's zone, even if the clocks skip it."""
        zone = ZoneInfo(self.time_zone)
        return datetime.combine(moment.astimezone(zone).date(), self._first.time(), zone)

    def calendar_rule(self) -> dict[str, object]:
        """The same days as the parts of an iCalendar RRULE."""
        first = self._first
        match self.rule:
            case self.Rule.WEEKLY:
                return {"freq": "WEEKLY"}
            case self.Rule.MONTHLY_BY_DATE if first.day <= _DAYS_IN_ANY_MONTH:
                return {"freq": "MONTHLY", "bymonthday": first.day}
            case self.Rule.MONTHLY_BY_DATE:
                days = list(range(_DAYS_IN_ANY_MONTH, first.day + 1))
                return {"freq": "MONTHLY", "bymonthday": days, "bysetpos": -1}
        return {"freq": "MONTHLY", "byday": f"{self._week}{rrule.weekday(first.weekday())}"}

    @property
    def _first(self) -> datetime:
        return self.first_at.astimezone(ZoneInfo(self.time_zone)).replace(tzinfo=None)

    @property
    def _week(self) -> int:
        """Not every month has a fifth Friday, so that one stands for the last."""
        day = self._first.day
        return -1 if day > _DAYS_IN_ANY_MONTH else (day + 6) // 7

    def _wall_times(self) -> rrule.rrule:
        first = self._first
        match self.rule:
            case self.Rule.WEEKLY:
                return rrule.rrule(rrule.WEEKLY, first)
            case self.Rule.MONTHLY_BY_DATE:
                # The latest of these that a month has, so that February is not skipped.
                days = range(min(first.day, _DAYS_IN_ANY_MONTH), first.day + 1)
                return rrule.rrule(rrule.MONTHLY, first, bymonthday=days, bysetpos=-1)
        weekday = rrule.weekday(first.weekday(), self._week)
        return rrule.rrule(rrule.MONTHLY, first, byweekday=weekday)
