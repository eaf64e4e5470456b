from django.db import models
from django.db.models import F, Q

from tournaments.due import DueWork
from tournaments.matches.models import Match
from tournaments.players.models import Player


class Report(models.Model):
    """What one player holds against another, about one match that both sat at."""

    class Reason(models.TextChoices):
        ASSISTANCE = "assistance", "A program played or helped"
        COLLUSION = "collusion", "Played for someone else, or lost on purpose"
        STALLING = "stalling", "Stalled or spoiled the match"
        NAME = "name", "An offensive name"
        OTHER = "other", "Something else"

    class Status(models.TextChoices):
        OPEN = "open"
        DISMISSED = "dismissed"
        UPHELD = "upheld"

    match = models.ForeignKey(
        Match, on_delete=models.PROTECT, related_name="reports", db_index=False
    )
    reporter = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="reports_made")
    accused = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="reports_against")
    reason = models.CharField(max_length=20, choices=Reason)
    comment = models.TextField(blank=True)
    status = models.CharField(max_length=20, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField()

    class Meta:
        permissions = [("moderate", "Can moderate: read reports, ban players and void matches")]
        constraints = [
            models.UniqueConstraint(fields=["match", "reporter", "accused"], name="one_report"),
            models.CheckConstraint(condition=~Q(reporter=F("accused")), name="reports_another"),
        ]
        indexes = [models.Index(fields=["id"], condition=Q(status="open"), name="report_open")]

    def __str__(self) -> str:
        return f"Report {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/moderation/reports/{self.pk}/"

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN


class Decision(models.Model):
    """A line of the moderators' log, written in the transaction of the deed."""

    class Action(models.TextChoices):
        DISMISS = "dismiss", "dismissed a report about"
        BAN = "ban", "banned"
        UNBAN = "unban", "lifted the ban on"
        VOID = "void", "voided a match of"

    moderator = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    action = models.CharField(max_length=20, choices=Action)
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="decisions")
    match = models.ForeignKey(
        Match, null=True, blank=True, on_delete=models.PROTECT, related_name="decisions"
    )
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Decision {self.pk}: {self.action}"


class Expulsion(DueWork):
    """A banned player who has yet to be taken out of all that they are in."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Expulsion of player {self.player_id}"
