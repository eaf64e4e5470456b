from django.db import models

from games.refusal import Refusal


class Hideable(models.Model):
    """Something that anyone can publish, and so a moderator can hide.

    Only `fair_play.takedowns` writes `hidden_at`. Hiding an organization sets it on all that the
    organization has, so a reader never needs to look further than the row itself.
    """

    hidden_at = models.DateTimeField(
        null=True, blank=True, editable=False, help_text="Since when a moderator hides it."
    )

    class Meta:
        abstract = True

    @property
    def is_hidden(self) -> bool:
        return self.hidden_at is not None

    def require_shown(self) -> None:
        """Before whatever would bring it, or a copy of it, to more people."""
        if self.is_hidden:
            raise Refusal(
                "taken_down",
                f"A moderator has hidden this {self._meta.verbose_name}. "
                "You cannot do that until it is shown again.",
            )
