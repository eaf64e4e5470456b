"""The stored form of `tournaments.formats.facts`."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from tournaments.core.due import DueWork
from tournaments.events.models.entries import ENTRANT_STATUSES, Entry
from tournaments.events.models.events import Event
from tournaments.formats.contract import Format
from tournaments.formats.registry import FORMATS
from tournaments.matches.models import Match


class Stage(models.Model):
    event = models.ForeignKey(
        Event, on_delete=models.CASCADE, related_name="stages", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    settings = models.JSONField(help_text="Complete, so that new defaults leave it alone.")
    starts_at = models.DateTimeField(
        null=True, blank=True, help_text="Zero on its clock. Set as the stage before it ends."
    )
    ended_at = models.DateTimeField(null=True, blank=True)
    break_ends_at = models.DateTimeField(null=True, blank=True)
    last_round = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="If an organizer added or dropped rounds as it ran."
    )
    is_stopped = models.BooleanField(
        default=False, help_text="An organizer finished the event here, on its standings."
    )
    waits = models.JSONField(
        default=list, blank=True, help_text="The format's last answer, so that pages need not ask."
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_stage")]

    def __str__(self) -> str:
        return f"Stage {self.number} of {self.event_id}"

    def rank_url(self, entry_id: int) -> str:
        return f"/events/{self.event_id}/stages/{self.number}/entrants/{entry_id}/"

    def table_url(self, key: str) -> str:
        return f"/events/{self.event_id}/stages/{self.number}/tables/{key}/"

    @property
    def format(self) -> Format:
        return FORMATS[self.settings["format"]]


class Seeding(models.Model):
    """An entry's place in a stage's field."""

    stage = models.ForeignKey(
        Stage, on_delete=models.CASCADE, related_name="seedings", db_index=False
    )
    entry = models.ForeignKey(Entry, on_delete=models.RESTRICT, related_name="seedings")
    seed = models.PositiveIntegerField()
    excused_rounds = ArrayField(
        models.PositiveSmallIntegerField(),
        default=list,
        blank=True,
        help_text="Those that it sits out for half a point.",
    )
    closing_status = models.CharField(
        max_length=20,
        choices=ENTRANT_STATUSES,
        blank=True,
        help_text="As the stage ended, so that leaving later does not change its standings.",
    )
    replaced_by = models.ForeignKey(
        "Decision",
        null=True,
        blank=True,
        on_delete=models.RESTRICT,
        related_name="replaced_seedings",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["stage", "entry"], condition=Q(replaced_by=None), name="one_seeding"
            )
        ]

    def __str__(self) -> str:
        return f"Seed {self.seed} in {self.stage}"


class Round(models.Model):
    stage = models.ForeignKey(
        Stage, on_delete=models.CASCADE, related_name="rounds", db_index=False
    )
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=200)
    drawn_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stage", "number"], name="one_round")]

    def __str__(self) -> str:
        return self.name


class Table(models.Model):
    """A published table or, with one side, a bye. One that was replaced counts for nothing."""

    round = models.ForeignKey(
        Round, on_delete=models.CASCADE, related_name="tables", db_index=False
    )
    key = models.CharField(max_length=20)
    label = models.CharField(max_length=100)
    advance = models.PositiveSmallIntegerField(help_text="How many go on, in an elimination.")
    reasons = models.JSONField(help_text="Why the draw made this table.")
    replaced_by = models.ForeignKey(
        "Decision",
        null=True,
        blank=True,
        on_delete=models.RESTRICT,
        related_name="replaced_tables",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["round", "key"], condition=Q(replaced_by=None), name="one_table"
            )
        ]

    def __str__(self) -> str:
        return self.label

    @property
    def title(self) -> str:
        """Such as "Round 2, Table 3". A label such as "Semi-final 1" names its round itself."""
        names_round = self.advance or not self.round.stage.format.has_rounds
        return self.label if names_round else f"{self.round.name}, {self.label}"


class Side(models.Model):
    table = models.ForeignKey(Table, on_delete=models.CASCADE, related_name="sides", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="In the first match's seat order.")
    entry = models.ForeignKey(Entry, on_delete=models.RESTRICT, related_name="sides")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_side"),
            models.UniqueConstraint(fields=["table", "entry"], name="one_side_an_entry"),
        ]

    def __str__(self) -> str:
        return f"Side {self.number} of {self.table}"


class TableMatch(DueWork):
    """One match at a table: its first, the next of a series, or a play-off.

    It is due only under a time cap.
    """

    table = models.ForeignKey(
        Table, on_delete=models.CASCADE, related_name="matches", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    match = models.OneToOneField(Match, on_delete=models.PROTECT, related_name="at_table")
    sides = ArrayField(models.BigIntegerField(), help_text="Entries, in seat order.")
    is_playoff = models.BooleanField(default=False)
    were_called = models.BooleanField(
        default=True, help_text="Not if it was a walkover as soon as it was opened."
    )
    warned_at = models.DateTimeField(null=True, blank=True, help_text="Of the time cap.")

    class Meta(DueWork.Meta):
        verbose_name_plural = "table matches"
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_table_match")]

    def __str__(self) -> str:
        return f"Match {self.number} at {self.table}"

    @property
    def seats_by_entry(self) -> dict[int, tuple[int, ...]]:
        return dict(zip(self.sides, self.match.sides, strict=True))

    @property
    def title(self) -> str:
        if self.is_playoff:
            return f"{self.table.title}, play-off"
        return self.table.title + (f", match {self.number}" if self.number > 1 else "")
