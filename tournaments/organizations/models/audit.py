from django.db import models

from tournaments.organizations.models.organizations import Organization
from tournaments.players.models import Player


class AuditEntry(models.Model):
    """Who did what, and why. A trigger refuses to change or delete one."""

    organization = models.ForeignKey(
        Organization, on_delete=models.PROTECT, related_name="audit_entries"
    )
    # Without a constraint, so that the log outlives a draft that is thrown away.
    event = models.ForeignKey(
        "events.Event",
        null=True,
        blank=True,
        on_delete=models.DO_NOTHING,
        db_constraint=False,
        related_name="audit_entries",
    )
    actor = models.ForeignKey(
        Player,
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="+",
        help_text="Empty if the site did it by itself.",
    )
    action = models.CharField(max_length=40)
    text = models.TextField(help_text="A sentence, with a {field} for each of the details.")
    details = models.JSONField(
        default=dict, blank=True, help_text="Players are here by key, so no name outlives them."
    )
    reason = models.TextField(blank=True)
    is_public = models.BooleanField(default=False)
    created_at = models.DateTimeField()

    class Meta:
        app_label = "events"
        verbose_name_plural = "audit entries"

    def __str__(self) -> str:
        return f"{self.action} in {self.event_id or self.organization}"
