from django.db import models

from tournaments.events.models.events import Event
from tournaments.organizations.models.place_offers import PlaceOffer
from tournaments.players.models import Player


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
