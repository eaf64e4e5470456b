import secrets
from datetime import datetime

from django.db import models

from tournaments.events.models.events import Event
from tournaments.matches.models import ID_ALPHABET
from tournaments.notices.models import MailState, Notice
from tournaments.players.models import Player

SECRET_LENGTH = 16


def new_secret() -> str:
    """80 bits, in characters that can be typed from a card."""
    return "".join(secrets.choice(ID_ALPHABET) for _ in range(SECRET_LENGTH))


class Claim(models.Model):
    """A personal link that gives one player's place in an event to whoever opens it first."""

    event = models.ForeignKey(
        Event, on_delete=models.CASCADE, related_name="claims", db_index=False
    )
    player = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="claims", help_text="Who has the place now."
    )
    placeholder = models.ForeignKey(
        Player,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="+",
        help_text="The guest that was made for this person, if it was never anyone's browser.",
    )
    secret = models.CharField(
        max_length=SECRET_LENGTH,
        unique=True,
        default=new_secret,
        editable=False,
        help_text="Not a digest, since cards are printed again. It is worthless once used.",
    )
    is_open = models.BooleanField(default=True)
    email = models.EmailField(blank=True, help_text="As the organizer gave it, and unconfirmed.")
    letter = models.ForeignKey(
        Notice,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="+",
        help_text="The last one that had this link in it.",
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_claim")]

    def __str__(self) -> str:
        return f"Claim {self.pk} of {self.event_id}"

    def get_absolute_url(self) -> str:
        return f"/claim/{self.secret}/"

    @property
    def is_unheld(self) -> bool:
        """Nobody has ever been this player."""
        return self.placeholder_id == self.player_id

    @property
    def mail_state(self) -> MailState | None:
        if not (self.letter and self.letter.mail_state):
            return None
        return MailState.WAITING if self.letter.due_at else MailState(self.letter.mail_state)

    @property
    def mail_has_failed(self) -> bool:
        """So the organizer has to get the link to them in another way."""
        return self.mail_state not in (None, MailState.WAITING, MailState.SENT)

    @property
    def mailed_at(self) -> datetime | None:
        """When the mail server took it."""
        return self.letter.mailed_at if self.letter and self.mail_state == MailState.SENT else None
