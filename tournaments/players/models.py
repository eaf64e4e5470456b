from typing import Any, Self

from django.contrib.auth.models import AbstractUser
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Q
from django.db.models.functions import Upper

from tournaments.core import clock
from tournaments.core.due import DueWork
from tournaments.players.lookalikes import key_numbers
from tournaments.players.names import NAME_LENGTH


class User(AbstractUser):
    """An account. Everything that is played hangs on its `player`, which outlives it."""

    class Meta:
        constraints = [models.UniqueConstraint(Upper("username"), name="one_username_in_any_case")]


class Player(models.Model):
    """Whoever takes a seat: a person, with or without an account, a house bot or a bot account."""

    name = models.CharField(max_length=NAME_LENGTH)
    name_keys = ArrayField(
        models.BigIntegerField(),
        default=list,
        editable=False,
        help_text="Finds an account or a bot by any name that looks like its name or username.",
    )
    user = models.OneToOneField(
        User, null=True, blank=True, on_delete=models.SET_NULL, related_name="player"
    )
    bot_level = models.CharField(max_length=20, blank=True, help_text="Only for a house bot.")
    owner = models.ForeignKey(
        "self",
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="bots",
        help_text="Only for a bot account: the person whose program plays it.",
    )
    signed_in_as = models.ForeignKey(
        "self",
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="earlier_guests",
        help_text="Only for a guest who went on to sign in. They are deleted with that account.",
    )
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(
        null=True, blank=True, help_text="When the person left. The history stays, nameless."
    )
    banned_at = models.DateTimeField(
        null=True, blank=True, help_text="Since when a moderator keeps them off the whole site."
    )
    ban_reason = models.TextField(blank=True, help_text="They are told this.")
    banned_until = models.DateTimeField(
        null=True, blank=True, help_text="Set if the ban is a suspension, which ends by itself."
    )
    withheld_name = models.CharField(
        max_length=NAME_LENGTH, blank=True, help_text="Their own name, while a ban hides it."
    )

    _shown_name: str | None = None

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["bot_level", "name"], condition=~Q(bot_level=""), name="one_house_bot"
            ),
            models.CheckConstraint(
                condition=Q(bot_level="") | Q(user=None), name="house_bot_has_no_account"
            ),
            models.CheckConstraint(
                condition=Q(owner=None) | Q(bot_level="", user=None), name="bot_account_is_no_other"
            ),
            models.UniqueConstraint(
                Upper("name"),
                condition=Q(owner__isnull=False, deleted_at=None),
                name="one_bot_account_in_any_case",
            ),
        ]
        indexes = [
            # The few whom a leaderboard leaves out, and a rank must therefore discount.
            models.Index(
                fields=["id"],
                condition=Q(deleted_at__isnull=False)
                | Q(banned_at__isnull=False)
                | ~Q(bot_level="")
                | Q(owner__isnull=False),
                name="gone_or_bot",
            ),
            GinIndex(fields=["name_keys"], name="players_by_name_key"),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        fields = options.get("update_fields")
        if fields is None or {"name", "withheld_name", "user"} & set(fields):
            if self.name == self._shown_name:
                raise ValueError("A name that is only shown must not become the player's own.")
            self.name_keys = self._name_keys()
            options["update_fields"] = None if fields is None else [*fields, "name_keys"]
        super().save(**options)

    def get_absolute_url(self) -> str:
        return f"/players/{self.pk}/"

    def shown_as(self, name: str | None) -> Self:
        """Under a name that belongs to one event, if there is one. `save` refuses to store it."""
        if name and name != self.name:
            self.name = self._shown_name = name
        return self

    @property
    def is_house_bot(self) -> bool:
        """Workers play for it, so it is always there and is told nothing."""
        return bool(self.bot_level)

    @property
    def is_bot_account(self) -> bool:
        """Its owner's program plays for it, and has to turn up as a person does."""
        return self.owner_id is not None

    @property
    def is_bot(self) -> bool:
        return self.is_house_bot or self.is_bot_account

    @property
    def bot_label(self) -> str:
        """What stands beside a bot's name."""
        return f"{self.bot_level} bot".strip() if self.is_bot else ""

    @property
    def is_guest(self) -> bool:
        return self.user_id is None and not self.is_bot and self.deleted_at is None

    @property
    def is_banned_for_good(self) -> bool:
        return self.banned_at is not None and self.banned_until is None

    @property
    def own_name(self) -> str:
        """For themselves and the moderators. Everyone else is shown `name`."""
        return self.withheld_name or self.name

    def _name_keys(self) -> list[int]:
        if self.user:
            return key_numbers(self.own_name, self.user.username)
        return key_numbers(self.own_name) if self.is_bot_account and not self.deleted_at else []


class BarredName(models.Model):
    """A name that a moderator replaced, and that nobody can take again. Only its digest is kept."""

    digest = models.CharField(max_length=64, db_index=True, editable=False)
    player = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, related_name="barred_names"
    )
    was_username = models.BooleanField(
        default=False, help_text="If so it still signs them in, as they may not know the new one."
    )

    def __str__(self) -> str:
        return f"Barred name {self.pk}"


class Scope(models.TextChoices):
    """What a token may do. Each includes `read`, and none includes another."""

    READ = "read", "See what you can see"
    PLAY = "play", "Play matches, and enter events and ladders"
    ORGANIZE = "organize", "Run your events and organizations"
    ACCOUNT = "account", "Rename you, turn mail off, download your data and retire your bots"
    MODERATE = "moderate", "Decide reports and bans, as a moderator"


class Token(models.Model):
    """Lets a program act as a player. Only the digest of the secret is kept."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH, help_text="What its holder uses it for.")
    scopes = ArrayField(models.CharField(max_length=20, choices=Scope))
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True, blank=True, help_text="To within a minute.")
    expires_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Token {self.pk} of {self.player}"

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= clock.now()

    def allows(self, scope: str) -> bool:
        return scope == Scope.READ or scope in self.scopes


class AdminInvitation(models.Model):
    """A link that makes the first administrator. Using one withdraws them all."""

    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


class Departure(DueWork):
    """A deletion that the layers above have yet to hear of."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="+")
    account_id = models.BigIntegerField(null=True, help_text="Its sessions still name this.")
    addresses = models.JSONField(
        default=dict, blank=True, help_text="The account's, each with whether it was confirmed."
    )

    def __str__(self) -> str:
        return f"Departure of player {self.player_id}"


class FormerName(models.Model):
    """Shown to nobody. See `former_names`."""

    player = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="former_names", db_index=False
    )
    name = models.TextField()
    event = models.CharField(max_length=20, blank=True, help_text="If it was their name in one.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "event", "name"], name="one_former_name")
        ]
        indexes = [models.Index(fields=["event"], name="former_names_in_event")]

    def __str__(self) -> str:
        return f"A former name of player {self.player_id}"


class Renaming(DueWork):
    """A player whose former names have yet to be replaced wherever somebody typed them."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH, help_text="What takes their place.")
    event = models.CharField(max_length=20, blank=True, help_text="If it concerns only one.")

    def __str__(self) -> str:
        return f"Renaming of player {self.player_id}"
