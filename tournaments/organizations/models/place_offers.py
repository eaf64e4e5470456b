"""What an invitation to an event and one to a ladder have in common."""

from django.db import models

from tournaments.players.models import Player


class PlaceOffer(models.Model):
    """An organizer's invitation to one account. It holds no place, and goes once it is accepted."""

    class Status(models.TextChoices):
        OPEN = "open", "No answer yet"
        DECLINED = "declined", "Declined"
        WITHDRAWN = "withdrawn", "Withdrawn"
        LAPSED = "lapsed", "Did not answer in time"

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    invited_by = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    status = models.CharField(max_length=20, choices=Status, default=Status.OPEN)
    changed_at = models.DateTimeField(help_text="When it got its status.")

    class Meta:
        abstract = True

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN
