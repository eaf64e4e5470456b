from django.db import models
from django.db.models import Q

from tournaments.due import DueWork
from tournaments.messages import AS_WRITTEN
from tournaments.notices.fields import MessageField
from tournaments.notices.words import in_words
from tournaments.players.models import Player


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
    address = models.EmailField(
        blank=True, help_text="Where to mail it for someone without an account. Erased once sent."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField(help_text="After this it is no longer worth showing.")
    seen_at = models.DateTimeField(null=True, blank=True)
    mailed_at = models.DateTimeField(null=True, blank=True)

    class Meta(DueWork.Meta):
        indexes = [
            *DueWork.Meta.indexes,
            models.Index(
                fields=["player", "expires_at"], condition=Q(seen_at=None), name="notice_unseen"
            ),
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> str:
        """In words. For many notices, `in_words` needs only one query."""
        return in_words([self.message])[0]

    @text.setter
    def text(self, written: str) -> None:
        self.message = AS_WRITTEN(text=written)


class MailOptOut(models.Model):
    """A player who wants notices on the site only."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"No mail for player {self.player_id}"
