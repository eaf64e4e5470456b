from django.db import models
from django.db.models import Q

from tournaments.events.models.events import Event
from tournaments.matches.models import Match


class Pause(models.Model):
    """A time for which the staff stopped one match or, without a match, the whole event."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="pauses")
    match = models.ForeignKey(
        Match, null=True, blank=True, on_delete=models.PROTECT, related_name="+"
    )
    reason = models.TextField(blank=True, help_text="The players are shown it.")
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(
        null=True, blank=True, help_text="It stays empty if the match ends while paused."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["event"], condition=Q(ended_at=None, match=None), name="one_event_pause"
            ),
            models.UniqueConstraint(
                fields=["match"], condition=Q(ended_at=None), name="one_match_pause"
            ),
        ]

    def __str__(self) -> str:
        return f"Pause of {self.match_id or self.event_id}"
