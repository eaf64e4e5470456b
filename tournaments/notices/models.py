from django.db import models
from django.db.models import Q

from tournaments.core.due import DueWork
from tournaments.notices.fields import MessageField
from tournaments.notices.words import in_words
from tournaments.players.models import Player


class MailState(models.TextChoices):
    WAITING = "waiting", "Waiting to be mailed"
    SENT = "sent", "Mailed"
    UNCONFIRMED = "unconfirmed", "May not have arrived"
    REFUSED = "refused", "Address refused"
    FAILED = "failed", "Could not be mailed"
    OPTED_OUT = "opted_out", "Wants no mail"


class Mailing(models.Model):
    """Letters that one organizer has sent to strangers. It is what the daily limits count."""

    sender = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    letters = models.PositiveIntegerField()
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Mailing {self.pk}"


class Notice(DueWork):
    """Something that one player should hear, written in the same transaction as its cause.

    It is due for as long as its letter has yet to be mailed.
    """

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=30)
    message = MessageField()
    path = models.CharField(max_length=200, blank=True, help_text="The page that it is about.")
    facts = models.JSONField(default=dict, blank=True, help_text="The same news, for programs.")
    letter = MessageField(null=True, blank=True, help_text="What to say by mail, if anything.")
    warns_of_forfeit = models.BooleanField(
        default=False, db_default=False, help_text="Such mail is turned off apart from the rest."
    )
    address = models.EmailField(
        blank=True, help_text="Where to mail it for someone without an account. Erased once sent."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField(help_text="After this it is no longer worth showing.")
    seen_at = models.DateTimeField(null=True, blank=True)
    mailed_at = models.DateTimeField(null=True, blank=True)
    mail_state = models.CharField(max_length=20, choices=MailState, blank=True)
    mailed_to = models.CharField(max_length=64, blank=True, help_text="A digest of the address.")
    mailing = models.ForeignKey(
        Mailing, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )

    class Meta(DueWork.Meta):
        indexes = [
            *DueWork.Meta.indexes,
            models.Index(
                fields=["player", "expires_at"], condition=Q(seen_at=None), name="notice_unseen"
            ),
            models.Index(
                fields=["mailed_to"], condition=Q(mailed_at__isnull=False), name="notice_mailed"
            ),
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> str:
        """In words. For many notices, `in_words` needs only one query."""
        return in_words([self.message])[0]


class MailOptOut(models.Model):
    """A player who wants notices on the site only."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"No mail for player {self.player_id}"


class WarningOptOut(models.Model):
    """A player who wants no mail even where missing it can forfeit a ladder's challenge."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"No warnings for player {self.player_id}"


class AddressOptOut(models.Model):
    """An address that wants no mail. The address itself is not kept."""

    digest = models.CharField(max_length=64, unique=True, editable=False)

    def __str__(self) -> str:
        return f"No mail for address {self.pk}"


class AddressKey(models.Model):
    """The one key of the addresses' digests. The site's secret key can change, and this cannot."""

    secret = models.CharField(max_length=64, editable=False)

    def __str__(self) -> str:
        return "The key for addresses"


class MailApproval(models.Model):
    """An organizer whom the operator trusts to mail strangers."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="mail_approval")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Player {self.player_id} may mail strangers"
