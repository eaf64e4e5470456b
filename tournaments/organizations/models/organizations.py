import secrets

from django.db import models
from django.db.models import Q

from tournaments.messages import Person
from tournaments.organizations.models.hiding import Hideable
from tournaments.players.models import Player

NAME_LENGTH = 80
SLUG_LENGTH = 50


def new_slug() -> str:
    """For a personal organization, whose address must not keep a name after its player has left."""
    return secrets.token_hex(6)


class Organization(Hideable):
    """A club, a school or one person. It owns events, and its members' roles say who runs them."""

    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    slug = models.SlugField(max_length=SLUG_LENGTH, unique=True, default=new_slug)
    description = models.TextField(blank=True, help_text="In Markdown.")
    personal_of = models.OneToOneField(
        Player,
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="+",
        help_text="Set on the one that came with this player's first event.",
    )
    created_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(
        null=True, blank=True, help_text="When the last of its staff deleted their account."
    )

    class Meta:
        app_label = "events"

    def __str__(self) -> str:
        # A personal one follows its player through a change of name or a deleted account.
        return self.name or (self.personal_of.name if self.personal_of else "")

    def get_absolute_url(self) -> str:
        return f"/organizations/{self.slug}/"

    @property
    def mention(self) -> str | Person:
        """For a message, which must not keep the name of a personal one's player."""
        return Person(self.personal_of_id) if self.personal_of_id and not self.name else self.name


class Membership(models.Model):
    class Role(models.TextChoices):
        OWNER = "owner"
        ORGANIZER = "organizer"
        REFEREE = "referee"
        MEMBER = "member"

    organization = models.ForeignKey(
        Organization, on_delete=models.CASCADE, related_name="memberships", db_index=False
    )
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        app_label = "events"
        constraints = [
            models.UniqueConstraint(fields=["organization", "player"], name="one_membership")
        ]

    def __str__(self) -> str:
        return f"{self.player}, {self.role} of {self.organization}"


class Invitation(models.Model):
    """An offer of a role, to one account or to whoever has the link. Using it deletes it."""

    organization = models.ForeignKey(
        Organization, on_delete=models.CASCADE, related_name="invitations"
    )
    role = models.CharField(max_length=20, choices=Membership.Role)
    invitee = models.ForeignKey(
        Player, null=True, blank=True, on_delete=models.CASCADE, related_name="invitations"
    )
    digest = models.CharField(
        max_length=64, blank=True, editable=False, help_text="Of the secret in the link."
    )
    created_by = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        app_label = "events"
        constraints = [
            models.UniqueConstraint(fields=["digest"], condition=~Q(digest=""), name="one_link"),
            models.UniqueConstraint(fields=["organization", "invitee"], name="one_invitation"),
            models.CheckConstraint(
                condition=Q(invitee=None) ^ Q(digest=""), name="invitation_by_name_or_link"
            ),
        ]

    def __str__(self) -> str:
        return f"Invitation to be {self.role} of {self.organization}"
