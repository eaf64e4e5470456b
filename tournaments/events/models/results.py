from django.contrib.postgres.fields import ArrayField
from django.db import models

from tournaments.events.models.draws import TableMatch
from tournaments.events.models.entries import Entry
from tournaments.players.models import Player


class ScoreReport(models.Model):
    """One side's word on a match played over the board. `reads.agreement` says when it counts."""

    table_match = models.OneToOneField(TableMatch, on_delete=models.CASCADE, related_name="report")
    entry = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="+")
    reported_by = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    places = ArrayField(models.PositiveSmallIntegerField(), help_text="In seat order.")
    scores = ArrayField(models.IntegerField(), help_text="In seat order.")
    forfeits = ArrayField(models.PositiveSmallIntegerField(), blank=True)
    # These two name entries' players, since a place can move to another device or an account.
    agreed = ArrayField(
        models.BigIntegerField(),
        blank=True,
        default=list,
        help_text="The entry players who sent or confirmed these scores, the first sender first.",
    )
    disputers = ArrayField(
        models.BigIntegerField(),
        blank=True,
        default=list,
        help_text="The entry players who have disagreed with any report on this match.",
    )
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Report on {self.table_match}"

    @property
    def unsettled(self) -> set[int]:
        """The disputers who have not agreed to these scores."""
        return set(self.disputers) - set(self.agreed)

    @property
    def is_disputed(self) -> bool:
        return bool(self.unsettled)
