from django.db import models

from tournaments.events.models.events import Event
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


class EntryInvitation(PlaceOffer):
    """Lets one account or bot account see an event and enter it, whatever its limits."""

    event = models.ForeignKey(
        Event, on_delete=models.CASCADE, related_name="invitations", db_index=False
    )
    replaces = models.ForeignKey(
        Player,
        null=True,
        blank=True,
        on_delete=models.CASCADE,
        related_name="+",
        help_text="Whose place they would take over, as a substitute.",
    )
    partner = models.ForeignKey(
        Player,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="+",
        help_text="Their partner in the event that this one is a clone of.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "player"], name="one_entry_invitation")
        ]

    def __str__(self) -> str:
        return f"Invitation of player {self.player_id} to {self.event_id}"
