from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from tournaments.events.models.events import Event
from tournaments.matches.models import Match


class Pause(models.Model):
    """A time for which one match was stopped or, without a match, the whole event.

    The staff decide that, except when most of an event's players lose their connections.
    """

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="pauses")
    match = models.ForeignKey(
        Match, null=True, blank=True, on_delete=models.PROTECT, related_name="+"
    )
    reason = models.TextField(blank=True, help_text="The players are shown it.")
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(
        null=True, blank=True, help_text="It stays empty if the match ends while paused."
    )
    dropped = ArrayField(
        models.BigIntegerField(),
        null=True,
        blank=True,
        help_text="The players whose lost connections caused it. Empty if the staff decided it.",
    )
    stayed = models.PositiveIntegerField(default=0, help_text="How many were still connected.")
    others_wait_since = models.DateTimeField(
        null=True, blank=True, help_text="When it first kept someone waiting who was connected."
    )
    resumes_at = models.DateTimeField(null=True, blank=True, help_text="Once enough are back.")
    was_overruled = models.BooleanField(
        default=False, help_text="An organizer chose to go on without those who had dropped."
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

    @property
    def is_automatic(self) -> bool:
        return self.dropped is not None
