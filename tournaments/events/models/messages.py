"""What players and the staff say to each other."""

from django.db import models
from django.db.models import Q

from tournaments.events.models.events import Event
from tournaments.matches.models import Match
from tournaments.players.models import Player


class RefereeCall(models.Model):
    """A player's call for a referee. Only they and the staff see it."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="calls")
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="referee_calls")
    match = models.ForeignKey(
        Match,
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="+",
        help_text="The one that they were playing, if any.",
    )
    message = models.TextField(blank=True)
    created_at = models.DateTimeField()
    referee = models.ForeignKey(
        Player,
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="+",
        help_text="Who took or answered it. Empty on a closed call if the player took it back.",
    )
    answer = models.TextField(blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["event", "player"], condition=Q(closed_at=None), name="one_open_call"
            )
        ]

    def __str__(self) -> str:
        return f"Call {self.pk} in {self.event_id}"


class Announcement(models.Model):
    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="announcements")
    text = models.TextField()
    created_at = models.DateTimeField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text
