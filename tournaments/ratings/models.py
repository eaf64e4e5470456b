from dataclasses import fields

from django.contrib.postgres.fields import ArrayField
from django.db import models

from tournaments.core import clock
from tournaments.core.due import DueWork
from tournaments.matches.models import Match, Result
from tournaments.players.models import Player
from tournaments.ratings.formula import Parameters, Skill


class ParameterSet(models.Model):
    """One version of a pool's parameters. It never changes. `formula.Parameters` has the fields."""

    pool = models.ForeignKey(
        "Pool", on_delete=models.CASCADE, related_name="parameter_sets", db_index=False
    )
    version = models.PositiveSmallIntegerField()
    mu = models.FloatField()
    sigma = models.FloatField()
    beta = models.FloatField()
    tau = models.FloatField()
    drift = models.FloatField()
    practice = models.FloatField()
    gap = models.FloatField()
    pull = models.FloatField()
    gain = models.FloatField()
    gamma = models.FloatField()
    overlap = models.FloatField()
    sharpness = models.FloatField()
    caution = models.FloatField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pool", "version"], name="one_version")]

    def __str__(self) -> str:
        return f"Version {self.version} of pool {self.pool_id}"


class Pool(models.Model):
    """The matches that are rated together. Whoever rates them holds this row's lock."""

    game = models.CharField(max_length=40)
    variant = models.CharField(max_length=60, blank=True)
    version = models.PositiveSmallIntegerField(
        default=1, help_text="That of the parameters which the whole ledger was written with."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "variant"], name="one_pool")]

    def __str__(self) -> str:
        return f"{self.game} {self.variant}".strip()

    @property
    def key(self) -> str:
        """As in its leaderboard's address, and on the command line."""
        return f"{self.game}/{self.variant}".rstrip("/")

    @property
    def parameters(self) -> Parameters:
        """In a list, prefetch `parameter_sets`."""
        stored = next(one for one in self.parameter_sets.all() if one.version == self.version)
        return Parameters(
            **{field.name: getattr(stored, field.name) for field in fields(Parameters)}
        )


class Arrival(DueWork):
    """A revision of a result that its pool's rater has yet to see."""

    pool = models.ForeignKey(Pool, on_delete=models.CASCADE, related_name="arrivals")
    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Arrival of {self.match_id}"


class Posting(models.Model):
    """A match's position in its pool's ledger, which is given once and is a fact from then on.

    A walkover or a void has one too, in case a correction makes it count. The sides and places
    are facts too, until the result is revised: the ledger is replayed from them.
    """

    class Exemption(models.TextChoices):
        OWN_RULING = "own_ruling", "Someone ruled on their own table"
        OWN_REMOVAL = "own_removal", "A player was taken out by an opponent"
        NOT_PLAYED = "not_played", "A ruling placed someone who never played"

    match = models.OneToOneField(
        Match, primary_key=True, on_delete=models.PROTECT, related_name="posting"
    )
    pool = models.ForeignKey(
        Pool, on_delete=models.PROTECT, related_name="postings", db_index=False
    )
    position = models.PositiveIntegerField()
    result = models.OneToOneField(
        Result, on_delete=models.PROTECT, related_name="+", help_text="The latest revision seen."
    )
    sides = models.JSONField(
        default=list, blank=True, help_text="The player ids of each rated side. Empty if unrated."
    )
    places = models.JSONField(default=list, blank=True, help_text="One for each of the sides.")
    exemption = models.CharField(
        max_length=20,
        choices=Exemption,
        blank=True,
        help_text="Why these differ from what the result alone would give.",
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pool", "position"], name="one_position")]

    def __str__(self) -> str:
        return f"{self.match_id} at {self.position}"


class StoredSkill(models.Model):
    """A `formula.Skill` of one player in one pool."""

    pool = models.ForeignKey(Pool, on_delete=models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+", db_index=False)
    mu = models.FloatField()
    sigma = models.FloatField()
    matches = models.PositiveIntegerField()
    played_at = models.DateTimeField()

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma, self.matches, clock.to_ms(self.played_at))


class LedgerRow(StoredSkill):
    """What one match made of one player's rating."""

    match = models.ForeignKey(Match, on_delete=models.PROTECT, related_name="ledger_rows")
    position = models.PositiveIntegerField()
    mu_before = models.FloatField()
    sigma_before = models.FloatField(help_text="With the absence since the last match counted.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "pool", "position"], name="one_ledger_row")
        ]
        indexes = [models.Index(fields=["pool", "position"], name="ledger_order")]

    def __str__(self) -> str:
        return f"Player {self.player_id} in {self.match_id}"

    @property
    def skill_before(self) -> Skill:
        """As `formula.seated` gave it, for `formula.explain` and `formula.chance`."""
        return Skill(self.mu_before, self.sigma_before, self.matches - 1)

    @property
    def change(self) -> int:
        """Between the rounded ratings, so that the numbers on a page add up."""
        return round(self.mu) - round(self.mu_before)


class Rating(StoredSkill):
    """A copy of a player's last ledger row in a pool, for lists to sort by."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "pool"], name="one_rating")]
        indexes = [models.Index(fields=["pool", "-mu", "player"], name="rating_order")]

    def __str__(self) -> str:
        return f"Player {self.player_id} in pool {self.pool_id}"


class OverallRating(models.Model):
    """What `overall.overall_score` makes of a player's ratings, for a list to sort by."""

    player = models.OneToOneField(
        Player, primary_key=True, on_delete=models.PROTECT, related_name="+"
    )
    score = models.FloatField()

    class Meta:
        indexes = [models.Index(fields=["-score", "player"], name="overall_order")]

    def __str__(self) -> str:
        return f"Player {self.player_id} overall"


class Recount(DueWork):
    """Players whose overall rating has yet to follow a change in one of their ratings."""

    players = ArrayField(models.BigIntegerField(), help_text="Ids, in the order of locking.")

    def __str__(self) -> str:
        return f"Recount {self.pk}"


class Trophy(models.Model):
    """A place that a player's page shows off."""

    class Kind(models.TextChoices):
        EVENT = "event"
        SEASON = "season"
        CIRCUIT = "circuit"

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="trophies")
    kind = models.CharField(max_length=10, choices=Kind)
    key = models.CharField(max_length=100, help_text="Names the contest among those of its kind.")
    title = models.CharField(max_length=200)
    rank = models.PositiveIntegerField()
    link = models.CharField(max_length=200, help_text="The path of the contest's page.")
    won_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "trophies"
        constraints = [models.UniqueConstraint(fields=["kind", "key", "player"], name="one_trophy")]

    def __str__(self) -> str:
        return f"Place {self.rank} in {self.title}"
