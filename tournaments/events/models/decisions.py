from typing import Any, TypedDict

from django.contrib.postgres.fields import ArrayField
from django.db import models

from tournaments.events.models.draws import TableMatch
from tournaments.events.models.events import Event
from tournaments.events.models.sanctions import Sanction
from tournaments.organizations.models.audit import AuditEntry
from tournaments.players.models import FormerName, Player


class Former(TypedDict, total=False):
    """What a decision replaced, for its undo. JSON's keys are text, so those of rows are too."""

    presence: dict[str, dict[str, Any]]
    """By entry, the fields of a `decisions.presence.Presence`."""
    closings: dict[str, dict[str, str]]
    """By stage and entry, the closing statuses of a stage that had to end afresh."""
    ranks: dict[str, Any]
    """Those of an earlier release, from `final_ranks.read_kept_ranks`."""
    reopened: bool
    """A stage had ended, and the decision opened it again."""
    stage: int
    """The number of the one in which an excusal or a change of rounds was made."""
    round: int
    excused: bool
    last_round: int | None
    number: int
    """Which of the entry's players was substituted, from 1."""


class DecisionQuerySet(models.QuerySet["Decision"]):
    def in_force(self) -> "DecisionQuerySet":
        """Those that make a difference now, the oldest first."""
        return self.filter(undone_by=None, takes_back=False).order_by("pk")

    def corrections(self) -> "DecisionQuerySet":
        return self.filter(kind=Decision.Kind.CORRECTION)


class Decision(models.Model):
    """A change to an event's facts, with what it takes to undo it. An undo is one too."""

    class Kind(models.TextChoices):
        CORRECTION = "correction"
        PENALTY = "penalty"
        DISQUALIFICATION = "disqualification"
        REVOCATION = "revocation"
        WITHDRAWAL = "withdrawal"
        REINSTATEMENT = "reinstatement"
        SUBSTITUTION = "substitution"
        EXCUSAL = "excusal"
        ROUNDS = "rounds"
        FINISH = "finish"

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="decisions")
    kind = models.CharField(max_length=20, choices=Kind)
    logged_as = models.OneToOneField(
        AuditEntry, null=True, blank=True, on_delete=models.PROTECT, related_name="decision"
    )
    undoes = models.OneToOneField(
        "self", null=True, blank=True, on_delete=models.RESTRICT, related_name="undone_by"
    )
    takes_back = models.BooleanField(
        default=False, help_text="It is an undo. The undo of an undo is not: it decides again."
    )

    table_match = models.ForeignKey(
        TableMatch, null=True, blank=True, on_delete=models.CASCADE, related_name="corrections"
    )
    revision = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="That of the result which a correction wrote."
    )
    offender = models.ForeignKey(
        Player,
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="+",
        help_text="Who forfeits by it for unfair play, if a moderator of the site made it.",
    )
    sanction = models.ForeignKey(
        Sanction, null=True, blank=True, on_delete=models.CASCADE, related_name="decisions"
    )
    entries = ArrayField(
        models.BigIntegerField(), default=list, blank=True, help_text="Whose place it changes."
    )
    replaced_player = models.ForeignKey(
        Player, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    replaced_name = models.ForeignKey(
        FormerName,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="+",
        help_text="What they were called in the event, until that is erased.",
    )

    former: "models.JSONField[Former, Former]" = models.JSONField(
        default=dict, blank=True, help_text="The statuses, settings and ranks that it replaced."
    )
    voided = ArrayField(
        models.BigIntegerField(),
        default=list,
        blank=True,
        help_text="The results that it struck out besides.",
    )
    stage_starts = models.JSONField(
        default=dict, blank=True, help_text="By key, when each stage that it took back had started."
    )
    last_table = models.BigIntegerField(
        null=True, blank=True, help_text="Tables with a higher key were drawn after it."
    )
    last_result = models.BigIntegerField(
        null=True, blank=True, help_text="Results with a higher key came with it, or after it."
    )

    objects = DecisionQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk} in {self.event_id}"
