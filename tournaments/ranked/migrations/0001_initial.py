import django.contrib.postgres.fields
import django.core.validators
import django.db.models.constraints
import django.db.models.deletion
import django.db.models.functions.comparison
from django.db import migrations, models

import tournaments.events.models.events
import tournaments.matches.models
import tournaments.ranked.models.queue


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("events", "0001_initial"),
        ("matches", "0001_initial"),
        ("players", "0001_initial"),
        ("ratings", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="QueueMatch",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="queue_match",
                        serialize=False,
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "queue matches",
            },
        ),
        migrations.CreateModel(
            name="RankedHour",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "weekday",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "Monday"),
                            (1, "Tuesday"),
                            (2, "Wednesday"),
                            (3, "Thursday"),
                            (4, "Friday"),
                            (5, "Saturday"),
                            (6, "Sunday"),
                        ]
                    ),
                ),
                (
                    "starts",
                    models.TimeField(
                        help_text="On the clocks of the time zone, summer and winter."
                    ),
                ),
                (
                    "minutes",
                    models.PositiveSmallIntegerField(
                        default=60,
                        validators=[
                            django.core.validators.MinValueValidator(5),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(
                        help_text="Such as Europe/Lisbon.",
                        max_length=64,
                        validators=[tournaments.ranked.models.queue.validate_time_zone],
                    ),
                ),
                (
                    "note",
                    models.CharField(blank=True, help_text="Such as “Teams night”.", max_length=80),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ReadyCheck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("queue", models.CharField(max_length=80)),
                ("called_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Circuit",
            fields=[
                ("due_at", models.DateTimeField(blank=True, editable=False, null=True)),
                ("attempts", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "id",
                    models.CharField(
                        default=tournaments.events.models.events.new_code,
                        max_length=10,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("description", models.TextField(blank=True)),
                (
                    "best_results",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="How many of a player's results count. Empty if all do.",
                        null=True,
                    ),
                ),
                (
                    "is_public",
                    models.BooleanField(default=True, help_text="If so, only public events count."),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "organization",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="circuits",
                        to="events.organization",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CircuitEvent",
            fields=[
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="events.event",
                    ),
                ),
                (
                    "circuit",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty for an event that is in none, whatever its series did before.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ladders.circuit",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ladder",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=tournaments.matches.models.new_match_id,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("description", models.TextField(blank=True, help_text="In Markdown.")),
                ("game", models.CharField(max_length=40)),
                ("options", models.JSONField()),
                (
                    "admission",
                    models.CharField(
                        choices=[
                            ("anyone", "Anyone with an account"),
                            ("members", "The organization's members"),
                            ("added", "Only those whom an organizer adds"),
                        ],
                        max_length=20,
                    ),
                ),
                ("challenge_range", models.PositiveSmallIntegerField()),
                (
                    "max_open_challenges",
                    models.PositiveSmallIntegerField(
                        help_text="How many a player may have sent, and how many received."
                    ),
                ),
                ("rematch_days", models.PositiveSmallIntegerField()),
                ("answer_days", models.PositiveSmallIntegerField()),
                ("play_days", models.PositiveSmallIntegerField()),
                (
                    "vacation_days",
                    models.PositiveSmallIntegerField(help_text="For each player, in any 365 days."),
                ),
                ("no_show_minutes", models.PositiveSmallIntegerField()),
                (
                    "default_time",
                    models.TimeField(help_text="When those play who have agreed on no time."),
                ),
                ("time_zone", models.CharField(max_length=64)),
                (
                    "clock_rate",
                    models.FloatField(
                        blank=True,
                        help_text="Of its matches. Empty takes the operator's setting.",
                        null=True,
                    ),
                ),
                ("created_at", models.DateTimeField()),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "organization",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ladders",
                        to="events.organization",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("due_at", models.DateTimeField(blank=True, editable=False, null=True)),
                ("attempts", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("arranging", "Arranging"),
                            ("scheduled", "Scheduled"),
                            ("playing", "Playing"),
                            ("ended", "Ended"),
                        ],
                        default="arranging",
                        max_length=20,
                    ),
                ),
                ("created_at", models.DateTimeField()),
                ("play_by", models.DateTimeField()),
                (
                    "offered_times",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.DateTimeField(), blank=True, default=list, size=None
                    ),
                ),
                (
                    "ready_until",
                    models.DateTimeField(
                        blank=True, help_text="How long an offer to play at once stands.", null=True
                    ),
                ),
                ("answer_by", models.DateTimeField(blank=True, null=True)),
                ("starts_at", models.DateTimeField(blank=True, null=True)),
                (
                    "reminded_at",
                    models.DateTimeField(help_text="When they were last told what comes next."),
                ),
                (
                    "revision",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="That of the match's result which the ending follows."
                    ),
                ),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("played", "in the match"),
                            ("tied", "after a tie"),
                            ("walkover", "by walkover"),
                            ("declined", "as the challenge was declined"),
                            ("unanswered", "for lack of an answer"),
                            ("withdrawn", "as the challenge was withdrawn"),
                            ("ruled", "by an organizer's decision"),
                            ("deserted", "as both stayed away"),
                            ("void", "as the match was voided"),
                            ("called_off", "as the challenge was called off"),
                        ],
                        max_length=20,
                    ),
                ),
                ("reason", models.TextField(blank=True, help_text="An organizer's, and public.")),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "challenger",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "defender",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="challenge",
                        to="matches.match",
                    ),
                ),
                (
                    "offered_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "winner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "ladder",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="challenges",
                        to="ladders.ladder",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="MissedCheck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("missed_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="missed_checks",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("joined", "Joined"),
                            ("left", "Left"),
                            ("removed", "Removed"),
                            ("won", "Won"),
                            ("corrected", "Corrected"),
                            ("placed", "Placed"),
                        ],
                        max_length=20,
                    ),
                ),
                ("from_place", models.PositiveIntegerField(blank=True, null=True)),
                ("to_place", models.PositiveIntegerField(blank=True, null=True)),
                ("created_at", models.DateTimeField()),
                (
                    "challenge",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="moves",
                        to="ladders.challenge",
                    ),
                ),
                (
                    "ladder",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="ladders.ladder",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rung",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveIntegerField()),
                (
                    "time_zone",
                    models.CharField(blank=True, help_text="For their mail.", max_length=64),
                ),
                (
                    "ladder",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rungs",
                        to="ladders.ladder",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rungs",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "ordering": ["place"],
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                ("due_at", models.DateTimeField(blank=True, editable=False, null=True)),
                ("attempts", models.PositiveIntegerField(default=0, editable=False)),
                ("number", models.PositiveIntegerField(primary_key=True, serialize=False)),
                ("starts_at", models.DateTimeField()),
                (
                    "ends_at",
                    models.DateTimeField(
                        help_text="A match that ends at this moment is in the next."
                    ),
                ),
                ("settings", models.JSONField(help_text="The rules that it began with.")),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="season_due",
                    )
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("ends_at__gt", models.F("starts_at"))),
                        name="season_lasts",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="SeasonArrival",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("due_at", models.DateTimeField(blank=True, editable=False, null=True)),
                ("attempts", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SeasonStanding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("due_at", models.DateTimeField(blank=True, editable=False, null=True)),
                ("attempts", models.PositiveIntegerField(default=0, editable=False)),
                ("points", models.PositiveIntegerField()),
                ("matches", models.PositiveIntegerField()),
                ("played_at", models.DateTimeField()),
                ("counted_at", models.DateTimeField(help_text="Absence is counted up to this.")),
                (
                    "final_rank",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Given to those who are placed when the season closes.",
                        null=True,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="season_standings",
                        to="players.player",
                    ),
                ),
                (
                    "pool",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ratings.pool",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="standings",
                        to="ladders.season",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Ticket",
            fields=[
                (
                    "queues",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=80), size=None
                    ),
                ),
                ("joined_at", models.DateTimeField()),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="ticket",
                        serialize=False,
                        to="players.player",
                    ),
                ),
                (
                    "seen_at",
                    models.DateTimeField(
                        help_text="When a page of theirs last asked after the queue."
                    ),
                ),
                (
                    "clock_rate",
                    models.FloatField(
                        help_text="A table runs at the lowest of its tickets' rates."
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("has_confirmed", models.BooleanField(default=False)),
                (
                    "partner",
                    models.ForeignKey(
                        blank=True,
                        help_text="For teams. Two who name each other are a pair, and empty takes anyone.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "ready_check",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tickets",
                        to="ladders.readycheck",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="UsedTicket",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "queues",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=80), size=None
                    ),
                ),
                ("joined_at", models.DateTimeField()),
                (
                    "holds_player",
                    models.BooleanField(
                        default=True,
                        help_text="Until they queue again, which takes being out of this match.",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="used_tickets",
                        to="matches.match",
                    ),
                ),
                (
                    "partner",
                    models.ForeignKey(
                        blank=True,
                        help_text="For teams. Two who name each other are a pair, and empty takes anyone.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="used_tickets",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Vacation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("starts_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
                (
                    "ladder",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="vacations",
                        to="ladders.ladder",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="vacations",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="circuit",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="circuit_due"
            ),
        ),
        migrations.AddIndex(
            model_name="challenge",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["due_at"],
                name="challenge_due",
            ),
        ),
        migrations.AddConstraint(
            model_name="challenge",
            constraint=models.UniqueConstraint(
                models.F("ladder"),
                django.db.models.functions.comparison.Least("challenger", "defender"),
                django.db.models.functions.comparison.Greatest("challenger", "defender"),
                condition=models.Q(("ended_at", None)),
                name="one_open_challenge_a_pair",
            ),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "won")),
                fields=("challenge",),
                name="one_climb_a_challenge",
            ),
        ),
        migrations.AddConstraint(
            model_name="rung",
            constraint=models.UniqueConstraint(fields=("ladder", "player"), name="one_rung"),
        ),
        migrations.AddConstraint(
            model_name="rung",
            constraint=models.UniqueConstraint(
                deferrable=django.db.models.constraints.Deferrable["DEFERRED"],
                fields=("ladder", "place"),
                name="one_player_a_place",
            ),
        ),
        migrations.AddIndex(
            model_name="seasonarrival",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["due_at"],
                name="seasonarrival_due",
            ),
        ),
        migrations.AddIndex(
            model_name="seasonstanding",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["due_at"],
                name="seasonstanding_due",
            ),
        ),
        migrations.AddIndex(
            model_name="seasonstanding",
            index=models.Index(fields=["season", "pool", "-points"], name="season_order"),
        ),
        migrations.AddConstraint(
            model_name="seasonstanding",
            constraint=models.UniqueConstraint(
                fields=("season", "pool", "player"), name="one_season_standing"
            ),
        ),
        migrations.AddConstraint(
            model_name="ticket",
            constraint=models.UniqueConstraint(
                fields=("ready_check", "seat"), name="one_ticket_a_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="ticket",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("has_confirmed", False), ("ready_check", None), ("seat", None)),
                    models.Q(("ready_check__isnull", False), ("seat__isnull", False)),
                    _connector="OR",
                ),
                name="ticket_waits_or_is_called",
            ),
        ),
        migrations.AddConstraint(
            model_name="ticket",
            constraint=models.CheckConstraint(
                condition=models.Q(("partner", models.F("player")), _negated=True),
                name="partner_is_another",
            ),
        ),
        migrations.AddConstraint(
            model_name="usedticket",
            constraint=models.UniqueConstraint(
                condition=models.Q(("holds_player", True)), fields=("player",), name="seated_once"
            ),
        ),
    ]
