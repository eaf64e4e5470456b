from fractions import Fraction

from django.db import models
from django.db.models import Q

from tournaments.events.models.draws import Stage
from tournaments.events.models.entries import Entry
from tournaments.events.models.events import Event
from tournaments.language import counted


class Sanction(models.Model):
    """A penalty or a disqualification. The audit log says who gave it."""

    class Kind(models.TextChoices):
        PENALTY = "penalty"
        DISQUALIFICATION = "disqualification"

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="sanctions")
    entry = models.ForeignKey(Entry, on_delete=models.RESTRICT, related_name="sanctions")
    stage = models.ForeignKey(
        Stage, on_delete=models.CASCADE, related_name="+", help_text="The entry's latest, then."
    )
    kind = models.CharField(max_length=20, choices=Kind)
    points = models.DecimalField(max_digits=5, decimal_places=2, default=0)
    reason = models.TextField()
    created_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["entry"],
                condition=Q(kind="disqualification", revoked_at=None),
                name="one_disqualification",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} of entry {self.entry_id}"

    @property
    def size(self) -> str:
        """Such as "0.5 points"."""
        return counted(Fraction(self.points), "{n} point", "{n} points")

    @property
    def is_penalty(self) -> bool:
        return self.kind == self.Kind.PENALTY
