from django.db import models

from tournaments.events.models.events import ID_LENGTH, Event, new_code


class HeldDraw(models.Model):
    """A draw that waits for an organizer. It is no fact yet, and publishing it deletes the row."""

    event = models.OneToOneField(Event, on_delete=models.CASCADE, related_name="+")
    draw = models.JSONField(help_text="As the format made it.")
    swaps = models.JSONField(default=list, blank=True, help_text="Pairs of entries, in order.")
    version = models.CharField(
        max_length=ID_LENGTH, default=new_code, help_text="Each swap and redraw gives a new one."
    )
    is_outdated = models.BooleanField(
        default=False, help_text="The format would now draw otherwise."
    )
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Held draw of {self.event_id}"
