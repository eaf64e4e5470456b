from django.db import models

from tournaments.core.due import DueWork
from tournaments.events.models import Event
from tournaments.events.models.events import ID_LENGTH, NAME_LENGTH, new_code
from tournaments.organizations.models import Organization
from tournaments.organizations.models.hiding import Hideable


class Circuit(DueWork, Hideable):
    """Events that add up to a table, which is never stored.

    Whoever changes it holds its organization's lock. Once closed, it is due when its trophies
    may have to follow a correction.
    """

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_code)
    organization = models.ForeignKey(
        Organization, on_delete=models.PROTECT, related_name="circuits"
    )
    name = models.CharField(max_length=NAME_LENGTH)
    description = models.TextField(blank=True)
    best_results = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="How many of a player's results count. Empty if all do."
    )
    is_public = models.BooleanField(default=True, help_text="If so, only public events count.")
    created_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    last_place_wins = models.BooleanField(
        default=False, editable=False, help_text="An earlier release closed it, and gave it so."
    )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/circuits/{self.pk}/"


class CircuitEvent(models.Model):
    """The circuit that an event is in. An event without a row follows the last of its series."""

    event = models.OneToOneField(
        Event, primary_key=True, on_delete=models.CASCADE, related_name="+"
    )
    circuit = models.ForeignKey(
        Circuit,
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="+",
        help_text="Empty for an event that is in none, whatever its series did before.",
    )

    def __str__(self) -> str:
        return f"Event {self.event_id} in circuit {self.circuit_id}"
