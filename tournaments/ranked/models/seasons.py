from functools import cached_property

from django.db import models
from django.db.models import F, Q

from tournaments.core import clock
from tournaments.core.due import DueWork
from tournaments.matches.models import Match
from tournaments.players.models import Player
from tournaments.ranked.seasons.formula import Progress, Rules
from tournaments.ratings.models import Pool


class Season(DueWork):
    """A span of the ranked queue, with a table for each pool. It is due when it can close.

    Whoever writes its standings holds this row's lock. Once it is closed, a trigger refuses any
    change to it, and any to them but those of `archives.amending`.
    """

    number = models.PositiveIntegerField(primary_key=True)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField(help_text="A match that ends at this moment is in the next.")
    settings = models.JSONField(help_text="The rules that it began with.")
    field_sizes = models.JSONField(
        default=dict,
        blank=True,
        help_text="By pool, how many were placed when it closed. Only then is anyone the last.",
    )
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta(DueWork.Meta):
        constraints = [
            models.CheckConstraint(condition=Q(ends_at__gt=F("starts_at")), name="season_lasts")
        ]

    def __str__(self) -> str:
        return f"Season {self.number}"

    def get_absolute_url(self) -> str:
        return f"/seasons/{self.number}/"

    def table_url(self, game: str, variant: str) -> str:
        return f"{self.get_absolute_url()}{game}/{variant and f'{variant}/'}"

    @cached_property
    def rules(self) -> Rules:
        return Rules.from_json(self.settings)

    @property
    def has_ended(self) -> bool:
        return self.ends_at <= clock.now()


class SeasonStanding(DueWork):
    """What a player's results give, copied for tables to sort by. It is due when absence tells."""

    season = models.ForeignKey(
        Season, on_delete=models.PROTECT, related_name="standings", db_index=False
    )
    pool = models.ForeignKey(Pool, on_delete=models.PROTECT, related_name="+", db_index=False)
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="season_standings")
    points = models.PositiveIntegerField()
    matches = models.PositiveIntegerField()
    played_at = models.DateTimeField()
    counted_at = models.DateTimeField(help_text="Absence is counted up to this.")
    final_rank = models.PositiveIntegerField(
        null=True, blank=True, help_text="Given to those who are placed when the season closes."
    )

    class Meta(DueWork.Meta):
        indexes = [
            *DueWork.Meta.indexes,
            models.Index(fields=["season", "pool", "-points"], name="season_order"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["season", "pool", "player"], name="one_season_standing")
        ]

    def __str__(self) -> str:
        return f"Player {self.player_id} in season {self.season_id}, pool {self.pool_id}"

    def get_absolute_url(self) -> str:
        return self.season.table_url(self.pool.game, self.pool.variant)

    @property
    def progress(self) -> Progress:
        return Progress(self.season.rules, self.points, self.matches, clock.to_ms(self.played_at))


class SeasonArrival(DueWork):
    """A revision of a queue match's result that the standings have yet to follow."""

    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Season arrival of {self.match_id}"
