import calendar
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q

from tournaments.matches.models import Match
from tournaments.players.models import Player

QUEUE_KEY_LENGTH = 80


class ReadyCheck(models.Model):
    """A table that the matcher has found, until all have confirmed or one has not."""

    queue = models.CharField(max_length=QUEUE_KEY_LENGTH)
    called_at = models.DateTimeField()
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Ready check {self.pk} for {self.queue}"


class Wish(models.Model):
    """What a player queued for."""

    queues = ArrayField(models.CharField(max_length=QUEUE_KEY_LENGTH))
    partner = models.ForeignKey(
        Player,
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="+",
        help_text="For teams. Two who name each other are a pair, and empty takes anyone.",
    )
    joined_at = models.DateTimeField()

    class Meta:
        abstract = True


class Ticket(Wish):
    """A player's one place in all their queues, so they can be in only one ready check."""

    player = models.OneToOneField(
        Player, primary_key=True, on_delete=models.CASCADE, related_name="ticket"
    )
    seen_at = models.DateTimeField(help_text="When a page of theirs last asked after the queue.")
    clock_rate = models.FloatField(help_text="A table runs at the lowest of its tickets' rates.")
    ready_check = models.ForeignKey(
        ReadyCheck, null=True, blank=True, on_delete=models.PROTECT, related_name="tickets"
    )
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    has_confirmed = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["ready_check", "seat"], name="one_ticket_a_seat"),
            models.CheckConstraint(
                condition=Q(ready_check=None, seat=None, has_confirmed=False)
                | Q(ready_check__isnull=False, seat__isnull=False),
                name="ticket_waits_or_is_called",
            ),
            models.CheckConstraint(condition=~Q(partner=F("player")), name="partner_is_another"),
        ]

    def __str__(self) -> str:
        return f"Ticket of player {self.pk}"


class QueueMatch(models.Model):
    """Marks a match as the queue's. A ladder's challenge is ranked too, but has none."""

    match = models.OneToOneField(
        Match, primary_key=True, on_delete=models.CASCADE, related_name="queue_match"
    )

    class Meta:
        verbose_name_plural = "queue matches"

    def __str__(self) -> str:
        return f"Queue match {self.match_id}"


class UsedTicket(Wish):
    """What is kept of a ticket that led to a table."""

    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="used_tickets")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="used_tickets")
    holds_player = models.BooleanField(
        default=True, help_text="Until they queue again, which takes being out of this match."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=Q(holds_player=True), name="seated_once"
            )
        ]

    def __str__(self) -> str:
        return f"Ticket of player {self.player_id} to {self.match_id}"


class MissedCheck(models.Model):
    """A ready check that a player's page showed, and that they let run out."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="missed_checks")
    missed_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Check missed by player {self.player_id}"


def validate_time_zone(name: str) -> None:
    if name not in available_timezones():
        raise ValidationError("Give the name of a time zone, such as Europe/Lisbon.")


class RankedHour(models.Model):
    """A weekly time at which the site asks people to come. The queue is open at all times."""

    weekday = models.PositiveSmallIntegerField(choices=list(enumerate(calendar.day_name)))
    starts = models.TimeField(help_text="On the clocks of the time zone, summer and winter.")
    minutes = models.PositiveSmallIntegerField(
        default=60, validators=[MinValueValidator(5), MaxValueValidator(24 * 60)]
    )
    time_zone = models.CharField(
        max_length=64, validators=[validate_time_zone], help_text="Such as Europe/Lisbon."
    )
    note = models.CharField(max_length=80, blank=True, help_text="Such as “Teams night”.")

    def __str__(self) -> str:
        return f"{self.get_weekday_display()} {self.starts:%H:%M} {self.time_zone}"

    @property
    def length(self) -> timedelta:
        return timedelta(minutes=self.minutes)

    def start_as_of(self, now: datetime) -> datetime:
        """That of the one which is on, or else of the next.

        An hour that the clocks skip comes an hour later, and one that they repeat is the first.
        """
        zone = ZoneInfo(self.time_zone)
        today = now.astimezone(zone).date()
        this_week = today + timedelta(days=self.weekday - today.weekday())
        days = (this_week + timedelta(weeks=weeks) for weeks in (-1, 0, 1))
        starts = (datetime.combine(day, self.starts, zone).astimezone(UTC) for day in days)
        return next(start for start in starts if start + self.length > now)
