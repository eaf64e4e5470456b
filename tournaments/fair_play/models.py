from django.db import models
from django.db.models import F, Q

from tournaments.core.due import DueWork
from tournaments.events.models import EntryPlayer
from tournaments.matches.models import Match
from tournaments.organizations.models import Organization
from tournaments.players.models import NAME_LENGTH, Player


class Kind(models.TextChoices):
    """What an organization can publish, itself included."""

    EVENT = "event"
    ORGANIZATION = "organization"
    LADDER = "ladder"
    CIRCUIT = "circuit"


class AboutPublication(models.Model):
    """A row that may be about something published. It outlives a draft that is thrown away."""

    kind = models.CharField(max_length=20, choices=Kind, blank=True)
    key = models.CharField(max_length=20, blank=True, help_text="Its primary key.")
    organization = models.ForeignKey(
        Organization, null=True, blank=True, on_delete=models.PROTECT, related_name="+"
    )

    class Meta:
        abstract = True

    @property
    def public_key(self) -> str:
        """As in its own address."""
        is_organization = self.kind == Kind.ORGANIZATION
        return self.organization.slug if is_organization and self.organization else self.key


class Report(AboutPublication):
    """A complaint about a player, with or without a match, or about something published."""

    class Reason(models.TextChoices):
        ASSISTANCE = "assistance", "A program played or helped"
        COLLUSION = "collusion", "Played for someone else, or lost on purpose"
        STALLING = "stalling", "Stalled or spoiled the match"
        NAME = "name", "An offensive name"
        WORDS = "words", "Rude or hurtful words"
        IMPOSTOR = "impostor", "Pretends to be someone else"
        PRIVACY = "privacy", "Gives away private details"
        SPAM = "spam", "Advertising or a trick"
        OTHER = "other", "Something else"

    class Status(models.TextChoices):
        OPEN = "open"
        DISMISSED = "dismissed"
        UPHELD = "upheld"

    match = models.ForeignKey(
        Match,
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="reports",
        db_index=False,
    )
    reporter = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="reports_made")
    accused = models.ForeignKey(
        Player, null=True, blank=True, on_delete=models.PROTECT, related_name="reports_against"
    )
    reason = models.CharField(max_length=20, choices=Reason)
    comment = models.TextField(blank=True)
    words = models.TextField(
        blank=True, help_text="What the reporter saw, kept until the report is decided."
    )
    status = models.CharField(max_length=20, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField()

    class Meta:
        permissions = [("moderate", "Can moderate: read reports, ban players and void matches")]
        constraints = [
            models.UniqueConstraint(fields=["match", "reporter", "accused"], name="one_report"),
            models.CheckConstraint(condition=~Q(reporter=F("accused")), name="reports_another"),
            models.CheckConstraint(
                condition=Q(accused=None) ^ Q(kind=""), name="reports_player_or_publication"
            ),
        ]
        indexes = [models.Index(fields=["id"], condition=Q(status="open"), name="report_open")]

    def __str__(self) -> str:
        return f"Report {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/moderation/reports/{self.pk}/"

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN


class Decision(AboutPublication):
    """A line of the moderators' log, written in the transaction of the deed."""

    class Action(models.TextChoices):
        DISMISS = "dismiss", "dismissed a report about"
        UPHOLD = "uphold", "upheld a report about"
        WARN = "warn", "warned"
        SUSPEND = "suspend", "suspended"
        BAN = "ban", "banned"
        UNBAN = "unban", "lifted the ban on"
        VOID = "void", "voided a match of"
        UNVOID = "unvoid", "undid the void of a match of"
        RENAME = "rename", "replaced the name of"
        UNRENAME = "unrename", "allowed the old name of"
        HIDE = "hide", "hid"
        CANCEL = "cancel", "cancelled"
        RESTORE = "restore", "restored"
        ERASE = "erase", "removed words from"

    moderator = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    action = models.CharField(max_length=20, choices=Action)
    player = models.ForeignKey(
        Player, null=True, blank=True, on_delete=models.PROTECT, related_name="decisions"
    )
    match = models.ForeignKey(
        Match, null=True, blank=True, on_delete=models.PROTECT, related_name="decisions"
    )
    report = models.ForeignKey(
        Report,
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="decisions",
        help_text="The one that it dismissed or upheld.",
    )
    reason = models.TextField(blank=True)
    words = models.TextField(blank=True, help_text="The name or the words that it took away.")
    former = models.JSONField(
        null=True, blank=True, help_text="What undoing the replacement of a name puts back."
    )
    until = models.DateTimeField(null=True, blank=True, help_text="The end of a suspension.")
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Decision {self.pk}: {self.action}"


class Takedown(AboutPublication):
    """A hiding or a cancelling that stands. Restoring deletes it, and the log keeps the story."""

    hides = models.BooleanField()
    unlisted = models.JSONField(
        default=list, blank=True, help_text="The matches that it took out of public lists."
    )
    closed = models.JSONField(
        default=dict, blank=True, help_text="The keys of what it closed that can be opened again."
    )
    is_from_ban = models.BooleanField(default=False, help_text="If so, it ends with the ban.")
    reason = models.TextField(help_text="Its staff are told this.")
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Takedown of {self.kind} {self.key}"


class WithheldName(models.Model):
    """The name on a banned player's entry, kept until the ban is lifted."""

    member = models.OneToOneField(EntryPlayer, on_delete=models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)

    def __str__(self) -> str:
        return f"Withheld name {self.pk}"


class Expulsion(DueWork):
    """A ban, or the end of one, that the other layers have yet to hear of."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Expulsion of player {self.player_id}"
