"""What pages and the API read of an event's progress. All of it is derived, and can be deleted."""

from django.db import models
from django.db.models.functions import Now

from tournaments.events.models.events import Event


class PendingChange(models.Model):
    """A change that the stored view does not have yet. Each raises the event's version by one.

    They are rows and not a counter, so that results which come together wait for no lock.
    Triggers add one when a match of the event begins, pauses or gets a result, and when one of
    its players changes.
    """

    # Without constraints, since deleting a draft or a player is a change too.
    event = models.ForeignKey(Event, models.DO_NOTHING, db_constraint=False, related_name="+")
    made_by = models.BigIntegerField(null=True, help_text="The player, who must see it at once.")
    made_at = models.DateTimeField(db_default=Now())

    def __str__(self) -> str:
        return f"Change {self.pk} of {self.event_id}"


class StoredView(models.Model):
    """Whoever stores an event's view holds the lock on this row, and not the event's."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="+")
    version = models.PositiveBigIntegerField(default=0, help_text="How many changes it has.")
    changed_at = models.DateTimeField(null=True, help_text="When the last was made.")
    rests_until = models.DateTimeField(null=True, help_text="No worker stores it again before.")
    layout = models.PositiveSmallIntegerField(default=0, help_text="That of `reads.stored`.")
    summary = models.BinaryField(default=bytes)
    brackets = models.BinaryField(default=bytes)

    def __str__(self) -> str:
        return f"Version {self.version} of {self.event_id}"


class StoredStanding(models.Model):
    """An entry's row in a stage's standings. It holds no name."""

    pk = models.CompositePrimaryKey("view", "stage", "entry")
    view = models.ForeignKey(StoredView, models.CASCADE, related_name="rows", db_index=False)
    stage = models.PositiveSmallIntegerField(help_text="Its number.")
    entry = models.BigIntegerField()
    in_groups = models.PositiveIntegerField(help_text="From 0: each group in turn, best first.")
    in_stage = models.PositiveIntegerField(help_text="From 0: the whole stage, best first.")
    in_event = models.PositiveIntegerField(null=True, help_text="Only in the entry's last stage.")
    placement = models.BinaryField()

    class Meta:
        indexes = [
            models.Index(fields=["view", "stage", "in_groups"], name="standings_in_groups"),
            models.Index(fields=["view", "stage", "in_stage"], name="standings_in_stage"),
            models.Index(fields=["view", "in_event"], name="standings_in_event"),
        ]

    def __str__(self) -> str:
        return f"Entry {self.entry} in stage {self.stage} of {self.view_id}"
