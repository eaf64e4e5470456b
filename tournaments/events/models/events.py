import secrets
from datetime import datetime, timedelta
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from games.contract import Game
from games.registry import get_game
from tournaments.core import clock
from tournaments.core.due import DueWork
from tournaments.events.models.recurrences import Recurrence
from tournaments.matches.models import ID_ALPHABET
from tournaments.organizations.models.hiding import Hideable
from tournaments.organizations.models.organizations import Organization
from tournaments.players.models import Player

ID_LENGTH = 10
JOIN_CODE_LENGTH = 6
NAME_LENGTH = 80


def new_code() -> str:
    """Too many to guess (50 bits), and without characters that look alike."""
    return "".join(secrets.choice(ID_ALPHABET) for _ in range(ID_LENGTH))


def new_join_code() -> str:
    """Short enough to copy from a projector, so whoever looks one up must limit the tries."""
    return new_code()[:JOIN_CODE_LENGTH]


class EventQuerySet(models.QuerySet["Event"]):
    def public(self) -> "EventQuerySet":
        """Those for which `Event.is_public` holds."""
        shown = self.filter(visibility=Event.Visibility.PUBLIC, hidden_at=None)
        return shown.exclude(status=Event.Status.DRAFT)


class Event(DueWork, Hideable):
    """A tournament. Whoever changes it, or anything in it, holds the lock on this row."""

    class Status(models.TextChoices):
        DRAFT = "draft"
        SCHEDULED = "scheduled"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    class Visibility(models.TextChoices):
        PUBLIC = "public", "Public"
        UNLISTED = "unlisted", "Unlisted"
        INVITED = "invited", "By invitation"

    class BotPolicy(models.TextChoices):
        """About bot accounts. An organizer can add house bots under any of them."""

        PEOPLE_ONLY = "people_only", "People"
        MIXED = "mixed", "People and bots"
        BOTS_ONLY = "bots_only", "Bots only"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_code)
    organization = models.ForeignKey(Organization, on_delete=models.PROTECT, related_name="events")
    created_by = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    join_code = models.CharField(max_length=JOIN_CODE_LENGTH, unique=True, default=new_join_code)

    name = models.CharField(max_length=NAME_LENGTH)
    description = models.TextField(blank=True)
    game = models.CharField(max_length=40)
    rules_version = models.PositiveSmallIntegerField()
    options = models.JSONField()
    starts_at = models.DateTimeField()
    time_zone = models.CharField(max_length=64, help_text="The organizer's.")
    visibility = models.CharField(max_length=20, choices=Visibility, default=Visibility.PUBLIC)
    allows_guests = models.BooleanField()
    bot_policy = models.CharField(max_length=20, choices=BotPolicy, default=BotPolicy.PEOPLE_ONLY)
    needs_approval = models.BooleanField(default=False, help_text="Of each entry, by an organizer.")
    min_rating = models.PositiveSmallIntegerField(null=True, blank=True)
    max_rating = models.PositiveSmallIntegerField(null=True, blank=True)
    reviews_draws = models.BooleanField(default=False, help_text="Each is held until published.")
    is_over_the_board = models.BooleanField(default=False)
    break_s = models.PositiveIntegerField(help_text="Between rounds, and between stages.")
    no_show_s = models.PositiveIntegerField(help_text="How long a table waits for its players.")
    round_every_s = models.PositiveIntegerField(
        null=True, blank=True, help_text="From the start of a round to that of the next."
    )
    round_cap_s = models.PositiveIntegerField(null=True, blank=True)
    opens_before_s = models.PositiveIntegerField(
        null=True, blank=True, help_text="Registration. Empty if it is open from the first."
    )
    closes_before_s = models.PositiveIntegerField(
        null=True, blank=True, help_text="Registration. Empty if late entry is allowed."
    )
    check_in_s = models.PositiveIntegerField(null=True, blank=True, help_text="Before the start.")
    min_entrants = models.PositiveIntegerField(default=2)
    max_entrants = models.PositiveIntegerField(null=True, blank=True)
    clock_rate = models.FloatField(default=1.0)
    recurrence = models.ForeignKey(
        Recurrence,
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="events",
        db_index=False,
    )
    rotation = ArrayField(
        models.CharField(max_length=40),
        default=list,
        blank=True,
        help_text="The games that the next events play, before this one's comes round again.",
    )
    occurrence = models.PositiveIntegerField(default=1, help_text="Its number in the recurrence.")
    usual_starts_at = models.DateTimeField(
        null=True, blank=True, help_text="By the recurrence, if only this date was moved."
    )
    usual_words = models.JSONField(
        default=dict, blank=True, help_text="The series' name and description, where they differ."
    )
    usual_settings = models.JSONField(
        default=dict, blank=True, help_text="The series' other terms, where they differ."
    )

    status = models.CharField(max_length=20, choices=Status, default=Status.SCHEDULED)
    announced_at = models.DateTimeField(null=True, blank=True, help_text="To the members.")
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    keeps_ranks = models.BooleanField(
        default=False, editable=False, help_text="It was ranked by an earlier release's rules."
    )
    cancel_reason = models.TextField(blank=True)
    remind_at = models.DateTimeField(null=True, blank=True, help_text="See `reminders`.")

    objects = EventQuerySet.as_manager()

    class Meta(DueWork.Meta):
        indexes = [
            *DueWork.Meta.indexes,
            models.Index(fields=["status", "starts_at"], name="event_listed"),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(clock_rate__gt=0), name="event_clock_runs_forward"),
            models.UniqueConstraint(fields=["recurrence", "occurrence"], name="one_occurrence"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/events/{self.pk}/"

    @property
    def rules(self) -> Game[Any]:
        return get_game(self.game, self.rules_version)

    @property
    def facts_of_tables(self) -> dict[str, object]:
        """A call to a table has these, so that a page can tell whether it has that table ready."""
        return {"event": self.pk, "game": self.game, "options": self.options}

    @property
    def team_size(self) -> int:
        return len(self.rules.sides(self.rules.max_seats, self.options)[0])

    @property
    def admits_bot_accounts(self) -> bool:
        return self.bot_policy != self.BotPolicy.PEOPLE_ONLY

    @property
    def is_for_bots(self) -> bool:
        return self.bot_policy == self.BotPolicy.BOTS_ONLY

    @property
    def is_draft(self) -> bool:
        return self.status == self.Status.DRAFT

    @property
    def is_public(self) -> bool:
        """Whether anyone may find it, and so see the names in it."""
        return self.visibility == self.Visibility.PUBLIC and not (self.is_draft or self.is_hidden)

    @property
    def is_yet_to_start(self) -> bool:
        return self.is_draft or self.is_scheduled

    @property
    def is_scheduled(self) -> bool:
        return self.status == self.Status.SCHEDULED

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None

    @property
    def recurs(self) -> bool:
        return self.recurrence is not None and self.recurrence.stopped_at is None

    @property
    def opens_at(self) -> datetime | None:
        return self._before_start(self.opens_before_s)

    @property
    def closes_at(self) -> datetime | None:
        return self._before_start(self.closes_before_s)

    @property
    def check_in_at(self) -> datetime | None:
        return self._before_start(self.check_in_s)

    @property
    def is_yet_to_open(self) -> bool:
        return self.is_scheduled and self.opens_at is not None and clock.now() < self.opens_at

    @property
    def has_closed(self) -> bool:
        return self.closes_at is not None and self.closes_at <= clock.now()

    @property
    def is_checking_in(self) -> bool:
        opens_at = self.check_in_at
        return self.is_scheduled and opens_at is not None and opens_at <= clock.now()

    def next_moment(self) -> datetime:
        """When, up to the start, there is next something to send or for its pages to show."""
        to_come = (at for at in (self.opens_at, self.closes_at) if at and at > clock.now())
        return min(self.remind_at or self.starts_at, self.starts_at, *to_come)

    def _before_start(self, span_s: int | None) -> datetime | None:
        return None if span_s is None else self.starts_at - self.real(span_s * 1000)

    def real(self, event_ms: int) -> timedelta:
        """How long a span on the event's clock really takes."""
        return timedelta(milliseconds=event_ms / self.clock_rate)

    def event_ms(self, real: timedelta) -> int:
        return round(real / timedelta(milliseconds=1) * self.clock_rate)
