from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Q

from tournaments.events.models.events import ID_LENGTH, Event, new_code
from tournaments.formats.facts import Status as EntrantStatus
from tournaments.organizations.models.organizations import Organization
from tournaments.players.lookalikes import fold, key_numbers
from tournaments.players.models import NAME_LENGTH, Player

ENTRANT_STATUSES = [(status.value, status.value.capitalize()) for status in EntrantStatus]


class Entry(models.Model):
    """One entrant: a player, or a team of two."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="entries")
    status = models.CharField(
        max_length=20,
        choices=ENTRANT_STATUSES,
        default=EntrantStatus.PRESENT.value,
        help_text="As someone decided it. A no-show is away by the results, whatever this says.",
    )
    joined_at = models.DateTimeField()
    is_waiting = models.BooleanField(
        default=False, help_text="On the waitlist, whose order is that of the keys."
    )
    is_pending = models.BooleanField(
        default=False, help_text="Not approved yet. It waits too, but is offered no place."
    )
    hand_seed = models.PositiveIntegerField(
        null=True, blank=True, help_text="Set by an organizer. Empty if the rating decides."
    )
    checked_in_at = models.DateTimeField(null=True, blank=True)
    back_at = models.DateTimeField(
        null=True, blank=True, help_text="When they last said that they are here."
    )
    invitation = models.CharField(
        max_length=ID_LENGTH, default=new_code, help_text="Lets a partner into this entry."
    )
    rank = models.PositiveIntegerField(
        null=True, blank=True, help_text="The final one, copied from the standings for queries."
    )
    earned_rank = models.PositiveIntegerField(
        null=True, blank=True, help_text="The final one, before anyone is struck off."
    )
    tier = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The final one. Empty in an event that keeps its ranks."
    )
    is_struck_off = models.BooleanField(
        default=False, help_text="By a moderator's ban or void. It ranks last, and wins nothing."
    )
    withdrawn_by = models.ForeignKey(
        Player,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="+",
        help_text="The player of its own who took it out of the draws, while it is out.",
    )

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["event", "id"], condition=Q(is_waiting=True), name="waitlist")
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(is_pending=False) | Q(is_waiting=True), name="pending_has_no_place"
            )
        ]

    def __str__(self) -> str:
        return f"Entry {self.pk} of {self.event_id}"


def name_columns(name: str) -> dict[str, Any]:
    return {"name": name, "folded_name": fold(name), "name_keys": key_numbers(name) if name else []}


class EntryPlayerQuerySet(models.QuerySet["EntryPlayer"]):
    def update(self, **values: Any) -> int:
        """What is stored to find a name by follows the name."""
        return super().update(**(name_columns(values["name"]) if "name" in values else {}) | values)


class EntryPlayer(models.Model):
    """A player in an entry. It repeats the event so that a constraint can forbid a second one."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="+", db_index=False)
    entry = models.ForeignKey(
        Entry, on_delete=models.CASCADE, related_name="members", db_index=False
    )
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="entered")
    number = models.PositiveSmallIntegerField(default=1)
    name = models.CharField(
        max_length=NAME_LENGTH, blank=True, help_text="In this event. Erased with the account."
    )
    folded_name = models.TextField(blank=True, editable=False, help_text="See `names.fold`.")
    name_keys = ArrayField(models.BigIntegerField(), default=list, editable=False)

    objects = EntryPlayerQuerySet.as_manager()

    class Meta:
        indexes = [GinIndex(fields=["name_keys"], name="entrants_by_name_key", fastupdate=False)]
        constraints = [
            models.UniqueConstraint(fields=["event", "player"], name="one_entry_a_player"),
            models.UniqueConstraint(fields=["entry", "number"], name="one_player_a_number"),
            models.UniqueConstraint(
                fields=["event", "folded_name"], condition=~Q(name=""), name="one_player_a_name"
            ),
            models.CheckConstraint(condition=Q(number__in=[1, 2]), name="one_or_two_players"),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.entry}"

    def as_entered(self) -> Player:
        """The player under their name in this event."""
        return self.player if self.player.deleted_at else self.player.shown_as(self.name)


class Ban(models.Model):
    """Keeps a player out of all of an organization's events."""

    organization = models.ForeignKey(
        Organization, on_delete=models.CASCADE, related_name="bans", db_index=False
    )
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="bans")
    name = models.CharField(
        max_length=NAME_LENGTH, blank=True, help_text="A guest's, in the event that they were in."
    )
    reason = models.TextField()
    created_by = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    created_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organization", "player"], name="one_ban")]

    def __str__(self) -> str:
        return f"{self.player}, banned by {self.organization}"

    def as_banned(self) -> Player:
        """The player under the name that the staff knew."""
        return self.player.shown_as(self.name) if self.player.is_guest else self.player
