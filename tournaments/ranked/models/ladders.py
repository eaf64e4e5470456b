from datetime import datetime, timedelta
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Greatest, Least

from games.contract import Game
from games.registry import get_game
from tournaments.core import clock
from tournaments.core.due import DueWork
from tournaments.matches.models import ID_LENGTH, Match, new_match_id
from tournaments.organizations.models import Organization
from tournaments.organizations.models.hiding import Hideable
from tournaments.organizations.models.place_offers import PlaceOffer
from tournaments.players.models import Player

NAME_LENGTH = 80
ZONE_LENGTH = 64
LAST_CALL = timedelta(minutes=30)
"""An offered time can be accepted until this long before it, so whoever offered it is warned."""


class Ladder(Hideable):
    """An organization's ranking in one game. Its row is the lock for all that happens on it."""

    class Admission(models.TextChoices):
        ANYONE = "anyone", "Anyone with an account"
        MEMBERS = "members", "The organization's members"
        ADDED = "added", "Only those whom an organizer invites"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id)
    organization = models.ForeignKey(Organization, on_delete=models.PROTECT, related_name="ladders")
    name = models.CharField(max_length=NAME_LENGTH)
    description = models.TextField(blank=True, help_text="In Markdown.")
    game = models.CharField(max_length=40)
    options = models.JSONField()
    admission = models.CharField(max_length=20, choices=Admission)
    challenge_range = models.PositiveSmallIntegerField()
    max_open_challenges = models.PositiveSmallIntegerField(
        help_text="How many a player may have sent, and how many received."
    )
    rematch_days = models.PositiveSmallIntegerField()
    answer_days = models.PositiveSmallIntegerField()
    play_days = models.PositiveSmallIntegerField()
    vacation_days = models.PositiveSmallIntegerField(help_text="For each player, in any 365 days.")
    no_show_minutes = models.PositiveSmallIntegerField()
    default_time = models.TimeField(help_text="When those play who have agreed on no time.")
    time_zone = models.CharField(max_length=ZONE_LENGTH)
    clock_rate = models.FloatField(
        null=True, blank=True, help_text="Of its matches. Empty takes the operator's setting."
    )
    created_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/ladders/{self.pk}/"

    @property
    def rules(self) -> Game[Any]:
        return get_game(self.game)


class Rung(models.Model):
    """A player's place. It follows from the moves, and only `places.py` writes it."""

    ladder = models.ForeignKey(
        Ladder, on_delete=models.CASCADE, related_name="rungs", db_index=False
    )
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="rungs")
    place = models.PositiveIntegerField()
    time_zone = models.CharField(max_length=ZONE_LENGTH, blank=True, help_text="For their mail.")

    class Meta:
        ordering = ["place"]
        constraints = [
            models.UniqueConstraint(fields=["ladder", "player"], name="one_rung"),
            models.UniqueConstraint(
                fields=["ladder", "place"],
                name="one_player_a_place",
                deferrable=models.Deferrable.DEFERRED,
            ),
        ]

    def __str__(self) -> str:
        return f"Place {self.place} of {self.ladder_id}"


class LadderInvitation(PlaceOffer):
    """Lets one account join, whoever else may."""

    ladder = models.ForeignKey(
        Ladder, on_delete=models.CASCADE, related_name="invitations", db_index=False
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["ladder", "player"], name="one_ladder_invitation")
        ]

    def __str__(self) -> str:
        return f"Invitation of player {self.player_id} to {self.ladder_id}"


class Challenge(DueWork):
    class Status(models.TextChoices):
        ARRANGING = "arranging"
        SCHEDULED = "scheduled"
        PLAYING = "playing"
        ENDED = "ended"

    class Ending(models.TextChoices):
        PLAYED = "played", "in the match"
        TIED = "tied", "after a tie"
        WALKOVER = "walkover", "by walkover"
        DECLINED = "declined", "as the challenge was declined"
        UNANSWERED = "unanswered", "for lack of an answer"
        WITHDRAWN = "withdrawn", "as the challenge was withdrawn"
        RULED = "ruled", "by an organizer's decision"
        DESERTED = "deserted", "as both stayed away"
        VOID = "void", "as the match was voided"
        CALLED_OFF = "called_off", "as the challenge was called off"

    ladder = models.ForeignKey(Ladder, on_delete=models.CASCADE, related_name="challenges")
    challenger = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    defender = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    status = models.CharField(max_length=20, choices=Status, default=Status.ARRANGING)
    created_at = models.DateTimeField()
    play_by = models.DateTimeField()

    offered_by = models.ForeignKey(
        Player, null=True, blank=True, on_delete=models.PROTECT, related_name="+"
    )
    offered_times = ArrayField(models.DateTimeField(), default=list, blank=True)
    ready_until = models.DateTimeField(
        null=True, blank=True, help_text="How long an offer to play at once stands."
    )
    answer_by = models.DateTimeField(null=True, blank=True)
    starts_at = models.DateTimeField(null=True, blank=True)
    reminded_at = models.DateTimeField(help_text="When they were last told what comes next.")

    match = models.OneToOneField(
        Match, null=True, blank=True, on_delete=models.PROTECT, related_name="challenge"
    )
    revision = models.PositiveSmallIntegerField(
        default=0, help_text="That of the match's result which the ending follows."
    )
    ending = models.CharField(max_length=20, choices=Ending, blank=True)
    winner = models.ForeignKey(
        Player, null=True, blank=True, on_delete=models.PROTECT, related_name="+"
    )
    reason = models.TextField(blank=True, help_text="An organizer's, and public.")
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta(DueWork.Meta):
        constraints = [
            models.UniqueConstraint(
                F("ladder"),
                Least("challenger", "defender"),
                Greatest("challenger", "defender"),
                condition=Q(ended_at=None),
                name="one_open_challenge_a_pair",
            )
        ]

    def __str__(self) -> str:
        return f"{self.challenger} challenges {self.defender}"

    def get_absolute_url(self) -> str:
        return f"/ladders/{self.ladder_id}/challenges/{self.pk}/"

    @property
    def players(self) -> tuple[Player, Player]:
        return self.challenger, self.defender

    @property
    def awaits_match(self) -> bool:
        return self.status in (self.Status.ARRANGING, self.Status.SCHEDULED)

    @property
    def to_answer(self) -> Player | None:
        if self.offered_by_id is None:
            return None
        return self.defender if self.offered_by_id == self.challenger_id else self.challenger

    @property
    def open_times(self) -> list[datetime]:
        return [time for time in self.offered_times if time - LAST_CALL > clock.now()]

    @property
    def offers_now(self) -> bool:
        return self.ready_until is not None and self.ready_until > clock.now()

    @property
    def latest_time(self) -> datetime:
        """The last that can be offered."""
        return max(self.play_by, self.starts_at or self.play_by)

    @property
    def was_won(self) -> bool:
        return self.winner_id == self.challenger_id

    def opponent_of(self, player: Player) -> Player:
        return self.defender if player.pk == self.challenger_id else self.challenger


class Move(models.Model):
    """One player's change of place. Those in between shift by one. Nothing edits a move."""

    class Kind(models.TextChoices):
        JOINED = "joined"
        LEFT = "left"
        REMOVED = "removed"
        WON = "won"
        CORRECTED = "corrected"
        PLACED = "placed"
        BANNED = "banned"
        RESTORED = "restored"

    ladder = models.ForeignKey(Ladder, on_delete=models.CASCADE, related_name="moves")
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind)
    from_place = models.PositiveIntegerField(null=True, blank=True)
    to_place = models.PositiveIntegerField(null=True, blank=True)
    challenge = models.ForeignKey(
        Challenge, null=True, blank=True, on_delete=models.PROTECT, related_name="moves"
    )
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["challenge"], condition=Q(kind="won"), name="one_climb_a_challenge"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player} {self.kind} on {self.ladder_id}"


class Vacation(models.Model):
    """It outlives the player's rung, so joining again gives no fresh allowance."""

    ladder = models.ForeignKey(Ladder, on_delete=models.CASCADE, related_name="vacations")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="vacations")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Vacation of {self.player} from {self.ladder_id}"
