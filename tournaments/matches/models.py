import secrets
from enum import StrEnum
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Q

from games.contract import Game
from games.registry import get_game
from tournaments.core import clock
from tournaments.core.due import DueWork
from tournaments.matches.referee.outcome import Source
from tournaments.matches.referee.state import LIVE, Kind, Status
from tournaments.players.models import NAME_LENGTH, Player

ID_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
ID_LENGTH = 12
ID_PATTERN = f"[a-z0-9]{{{ID_LENGTH}}}"


def new_match_id() -> str:
    """Too many to guess (60 bits), so the address of a private table is its invitation."""
    return "".join(secrets.choice(ID_ALPHABET) for _ in range(ID_LENGTH))


def new_seed() -> str:
    return secrets.token_hex(32)


def _choices(values: type[StrEnum]) -> list[tuple[str, str]]:
    return [(item.value, item.value.replace("_", " ").capitalize()) for item in values]


class Match(DueWork):
    """The terms of one play of a game. With the log they give its whole state.

    `head`, `status`, `revision`, the times and the due fields follow from the log, and only the
    statement in `append.py` writes them.
    """

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id)
    game = models.CharField(max_length=40)
    rules_version = models.PositiveSmallIntegerField()
    options = models.JSONField()
    seed = models.CharField(max_length=64, default=new_seed, editable=False)
    seat_count = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=20, choices=_choices(Kind))
    clock_rate = models.FloatField(default=1.0)
    no_show_ms = models.PositiveIntegerField(null=True, blank=True)
    created_at = models.DateTimeField()

    host = models.ForeignKey(
        Player, null=True, blank=True, on_delete=models.PROTECT, related_name="+"
    )
    listed = models.BooleanField(default=True, help_text="Whether the lobby shows it.")
    rematch_of = models.OneToOneField(
        "self", null=True, blank=True, on_delete=models.PROTECT, related_name="rematch"
    )

    head = models.PositiveIntegerField(default=0, help_text="The number of the last log entry.")
    status = models.CharField(max_length=20, choices=_choices(Status), default=Status.WAITING.value)
    revision = models.PositiveSmallIntegerField(default=0, help_text="That of the latest result.")
    ended_at = models.DateTimeField(null=True, blank=True)
    is_deferred = models.BooleanField(
        db_default=False, editable=False, help_text="Its bots wait for the slow sweep."
    )

    class Meta(DueWork.Meta):
        verbose_name_plural = "matches"
        indexes = [
            *DueWork.Meta.indexes,
            models.Index(fields=["-created_at"], condition=Q(ended_at=None), name="match_live"),
            models.Index(
                fields=["-ended_at"], condition=Q(ended_at__isnull=False), name="match_ended"
            ),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(clock_rate__gt=0), name="clock_runs_forward")
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/matches/{self.pk}/"

    @property
    def rules(self) -> Game[Any]:
        return get_game(self.game, self.rules_version)

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return self.rules.sides(self.seat_count, self.options)

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    @property
    def is_over_the_board(self) -> bool:
        return self.kind == Kind.OVER_THE_BOARD

    @property
    def has_replay(self) -> bool:
        """Whether it was played to its end, whatever was ruled afterwards."""
        return any(one.source == Source.PLAY for one in self.results.all())

    @property
    def result(self) -> "Result | None":
        """The latest revision. In a list, prefetch `results`."""
        results = self.results.all() if self.revision else []
        return next((one for one in results if one.revision == self.revision), None)


class Seat(models.Model):
    """Who sits where, copied from the log so that it can be queried."""

    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        Player, null=True, blank=True, on_delete=models.PROTECT, related_name="seats"
    )
    rated = models.BooleanField(
        default=False, help_text="Fixed on sitting down: a later sign-up changes no past rating."
    )
    has_left = models.BooleanField(default=False)
    alias = models.CharField(
        max_length=NAME_LENGTH, blank=True, help_text="The player's name in the match's event."
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_seat")]

    def __str__(self) -> str:
        return f"Seat {self.number} of {self.match_id}"

    @property
    def name(self) -> str | None:
        if self.player is None:
            return None
        return self.alias if self.alias and not self.player.deleted_at else self.player.name


class RematchOfferQuerySet(models.QuerySet["RematchOffer"]):
    def standing(self) -> "RematchOfferQuerySet":
        return self.filter(is_declined=False, lapses_at__gt=clock.now())


class RematchOffer(models.Model):
    """A seat at a rematch that is kept for someone. It stays open until they accept."""

    match = models.ForeignKey(
        Match, on_delete=models.CASCADE, related_name="offers", db_index=False
    )
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    seat = models.PositiveSmallIntegerField()
    lapses_at = models.DateTimeField()
    is_declined = models.BooleanField(default=False)

    objects = RematchOfferQuerySet.as_manager()

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="one_offer")]

    def __str__(self) -> str:
        return f"Offer of seat {self.seat} of {self.match_id}"


class LogEntry(models.Model):
    """One thing that happened in a match. See `referee.entries`."""

    pk = models.CompositePrimaryKey("match", "seq")
    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="log", db_index=False)
    seq = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    seat = models.PositiveSmallIntegerField(null=True)
    logged_at = models.DateTimeField()
    match_ms = models.BigIntegerField()
    arrived_ms = models.BigIntegerField()
    lag_ms = models.PositiveSmallIntegerField()
    body = models.JSONField()

    class Meta:
        verbose_name_plural = "log entries"

    def __str__(self) -> str:
        return f"{self.match_id} #{self.seq} {self.kind}"


class ResultQuerySet(models.QuerySet["Result"]):
    def current(self) -> "ResultQuerySet":
        """The latest revision of each match, which is the only one that counts."""
        return self.filter(revision=F("match__revision"))


class Result(DueWork):
    """One revision of a match's result. It is due until events and ratings have heard of it."""

    match = models.ForeignKey(
        Match, on_delete=models.CASCADE, related_name="results", db_index=False
    )
    revision = models.PositiveSmallIntegerField()
    source = models.CharField(max_length=20, choices=_choices(Source))
    places = ArrayField(models.PositiveSmallIntegerField(), help_text="In seat order.")
    scores = ArrayField(models.IntegerField(), help_text="In seat order.")
    forfeits = ArrayField(
        models.PositiveSmallIntegerField(),
        blank=True,
        help_text="Seats that never came, or all of them if everyone left. They are not rated.",
    )
    leavers = ArrayField(
        models.PositiveSmallIntegerField(),
        blank=True,
        help_text="Seats that left during play, the earliest first. They are rated.",
    )
    tallies = ArrayField(
        ArrayField(models.IntegerField()),
        default=list,
        blank=True,
        help_text="Each seat's own score and its progress, if the game gave them.",
    )
    decided_by = models.ForeignKey(
        Player, null=True, blank=True, on_delete=models.PROTECT, related_name="+"
    )
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField()

    objects = ResultQuerySet.as_manager()

    class Meta(DueWork.Meta):
        constraints = [models.UniqueConstraint(fields=["match", "revision"], name="one_revision")]

    def __str__(self) -> str:
        return f"Result {self.revision} of {self.match_id}"


class Heartbeat(models.Model):
    """The last second in which a web process could reach the database."""

    node = models.CharField(primary_key=True, max_length=32)
    beat_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.node


class Outage(models.Model):
    """A gap in the heartbeats of all web processes."""

    started_at = models.DateTimeField(unique=True)
    ended_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Outage from {self.started_at} to {self.ended_at}"


class Presence(models.Model):
    """A seat's connection to one web process. It is a hint about now, and no part of the log."""

    pk = models.CompositePrimaryKey("match", "seat", "node")
    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    node = models.CharField(max_length=32)
    until = models.DateTimeField(
        null=True, help_text="Empty while a socket is open: it lasts as long as the node beats."
    )

    def __str__(self) -> str:
        return f"Seat {self.seat} of {self.match_id} on {self.node}"


class Connection(models.Model):
    """A player's sockets on one web process, on any page. Like `Presence`, it is only a hint."""

    # No foreign key: a batch of these must neither wait for a player's row nor fail without it.
    player_id = models.BigIntegerField()
    node = models.CharField(max_length=32)
    until = models.DateTimeField(null=True, help_text="Empty while one of them answers.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player_id", "node"], name="one_connection")]

    def __str__(self) -> str:
        return f"Player {self.player_id} on {self.node}"
