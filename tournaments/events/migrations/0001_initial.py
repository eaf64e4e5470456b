import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models

import tournaments.events.models.claims
import tournaments.events.models.events
import tournaments.organizations.models.organizations


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("matches", "0001_initial"),
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "revision",
                    models.PositiveSmallIntegerField(
                        help_text="That of the result which it wrote."
                    ),
                ),
                (
                    "voided",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BigIntegerField(),
                        blank=True,
                        help_text="The results that it struck out besides.",
                        size=None,
                    ),
                ),
                (
                    "stage_starts",
                    models.JSONField(
                        blank=True,
                        help_text="By key, when each stage that it took back had started.",
                    ),
                ),
                (
                    "offender",
                    models.ForeignKey(
                        blank=True,
                        help_text="Who forfeits by it for unfair play, if a moderator of the site made it.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "undoes",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="undone_by",
                        to="events.correction",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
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
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "join_code",
                    models.CharField(
                        default=tournaments.events.models.events.new_join_code,
                        max_length=6,
                        unique=True,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("description", models.TextField(blank=True)),
                ("game", models.CharField(max_length=40)),
                ("rules_version", models.PositiveSmallIntegerField()),
                ("options", models.JSONField()),
                ("starts_at", models.DateTimeField()),
                ("time_zone", models.CharField(help_text="The organizer's.", max_length=64)),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("public", "Public"),
                            ("unlisted", "Unlisted"),
                            ("invited", "By invitation"),
                        ],
                        default="public",
                        max_length=20,
                    ),
                ),
                ("allows_guests", models.BooleanField()),
                (
                    "bot_policy",
                    models.CharField(
                        choices=[
                            ("people_only", "People"),
                            ("mixed", "People and bots"),
                            ("bots_only", "Bots only"),
                        ],
                        default="people_only",
                        max_length=20,
                    ),
                ),
                (
                    "needs_approval",
                    models.BooleanField(default=False, help_text="Of each entry, by an organizer."),
                ),
                ("min_rating", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("max_rating", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "reviews_draws",
                    models.BooleanField(default=False, help_text="Each is held until published."),
                ),
                ("is_over_the_board", models.BooleanField(default=False)),
                (
                    "break_s",
                    models.PositiveIntegerField(help_text="Between rounds, and between stages."),
                ),
                (
                    "no_show_s",
                    models.PositiveIntegerField(
                        help_text="How long a table waits for its players."
                    ),
                ),
                (
                    "round_every_s",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="From the start of a round to that of the next.",
                        null=True,
                    ),
                ),
                ("round_cap_s", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "opens_before_s",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Registration. Empty if it is open from the first.",
                        null=True,
                    ),
                ),
                (
                    "closes_before_s",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Registration. Empty if late entry is allowed.",
                        null=True,
                    ),
                ),
                (
                    "check_in_s",
                    models.PositiveIntegerField(
                        blank=True, help_text="Before the start.", null=True
                    ),
                ),
                ("min_entrants", models.PositiveIntegerField(default=2)),
                ("max_entrants", models.PositiveIntegerField(blank=True, null=True)),
                ("clock_rate", models.FloatField(default=1.0)),
                (
                    "rotation",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=40),
                        blank=True,
                        default=list,
                        help_text="The games that the next events play, before this one's comes round again.",
                        size=None,
                    ),
                ),
                (
                    "occurrence",
                    models.PositiveIntegerField(
                        default=1, help_text="Its number in the recurrence."
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("scheduled", "Scheduled"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="scheduled",
                        max_length=20,
                    ),
                ),
                (
                    "announced_at",
                    models.DateTimeField(blank=True, help_text="To the members.", null=True),
                ),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("cancel_reason", models.TextField(blank=True)),
                (
                    "remind_at",
                    models.DateTimeField(blank=True, help_text="See `reminders`.", null=True),
                ),
                (
                    "created_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("present", "Present"),
                            ("away", "Away"),
                            ("withdrawn", "Withdrawn"),
                            ("disqualified", "Disqualified"),
                        ],
                        default="present",
                        help_text="As someone decided it. A no-show is away by the results, whatever this says.",
                        max_length=20,
                    ),
                ),
                ("joined_at", models.DateTimeField()),
                (
                    "is_waiting",
                    models.BooleanField(
                        default=False, help_text="On the waitlist, whose order is that of the keys."
                    ),
                ),
                (
                    "is_pending",
                    models.BooleanField(
                        default=False,
                        help_text="Not approved yet. It waits too, but is offered no place.",
                    ),
                ),
                (
                    "hand_seed",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Set by an organizer. Empty if the rating decides.",
                        null=True,
                    ),
                ),
                ("checked_in_at", models.DateTimeField(blank=True, null=True)),
                (
                    "back_at",
                    models.DateTimeField(
                        blank=True, help_text="When they last said that they are here.", null=True
                    ),
                ),
                (
                    "invitation",
                    models.CharField(
                        default=tournaments.events.models.events.new_code,
                        help_text="Lets a partner into this entry.",
                        max_length=10,
                    ),
                ),
                (
                    "rank",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="The final one, copied from the standings for queries.",
                        null=True,
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="events.event",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=tournaments.events.models.claims.new_secret,
                        editable=False,
                        help_text="Not a digest, since cards are printed again. It is worthless once used.",
                        max_length=16,
                        unique=True,
                    ),
                ),
                ("is_open", models.BooleanField(default=True)),
                (
                    "email",
                    models.EmailField(
                        blank=True,
                        help_text="As the organizer gave it, and unconfirmed.",
                        max_length=254,
                    ),
                ),
                ("mailed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "placeholder",
                    models.ForeignKey(
                        blank=True,
                        help_text="The guest that was made for this person, if it was never anyone's browser.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        help_text="Who has the place now.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="players.player",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="events.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("created_at", models.DateTimeField()),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="announcements",
                        to="events.event",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="HeldDraw",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("draw", models.JSONField(help_text="As the format made it.")),
                (
                    "swaps",
                    models.JSONField(
                        blank=True, default=list, help_text="Pairs of entries, in order."
                    ),
                ),
                (
                    "version",
                    models.CharField(
                        default=tournaments.events.models.events.new_code,
                        help_text="Each swap and redraw gives a new one.",
                        max_length=10,
                    ),
                ),
                (
                    "is_outdated",
                    models.BooleanField(
                        default=False, help_text="The format would now draw otherwise."
                    ),
                ),
                ("created_at", models.DateTimeField()),
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="events.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Organization",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=80)),
                (
                    "slug",
                    models.SlugField(
                        default=tournaments.organizations.models.organizations.new_slug, unique=True
                    ),
                ),
                ("description", models.TextField(blank=True, help_text="In Markdown.")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "closed_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="When the last of its staff deleted their account.",
                        null=True,
                    ),
                ),
                (
                    "personal_of",
                    models.OneToOneField(
                        blank=True,
                        help_text="Set on the one that came with this player's first event.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("owner", "Owner"),
                            ("organizer", "Organizer"),
                            ("referee", "Referee"),
                            ("member", "Member"),
                        ],
                        max_length=20,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="players.player",
                    ),
                ),
                (
                    "organization",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="events.organization",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("owner", "Owner"),
                            ("organizer", "Organizer"),
                            ("referee", "Referee"),
                            ("member", "Member"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "digest",
                    models.CharField(
                        blank=True,
                        editable=False,
                        help_text="Of the secret in the link.",
                        max_length=64,
                    ),
                ),
                ("expires_at", models.DateTimeField()),
                (
                    "created_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "invitee",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="players.player",
                    ),
                ),
                (
                    "organization",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="events.organization",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="event",
            name="organization",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="events",
                to="events.organization",
            ),
        ),
        migrations.CreateModel(
            name="Ban",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.TextField()),
                ("created_at", models.DateTimeField()),
                (
                    "created_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bans",
                        to="players.player",
                    ),
                ),
                (
                    "organization",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bans",
                        to="events.organization",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("action", models.CharField(max_length=40)),
                (
                    "text",
                    models.TextField(
                        help_text="A sentence, with a {field} for each of the details."
                    ),
                ),
                (
                    "details",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        help_text="Players are here by key, so no name outlives them.",
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("is_public", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField()),
                (
                    "actor",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty if the site did it by itself.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="audit_entries",
                        to="events.event",
                    ),
                ),
                (
                    "organization",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="audit_entries",
                        to="events.organization",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "audit entries",
            },
        ),
        migrations.CreateModel(
            name="Pause",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.TextField(blank=True, help_text="The players are shown it.")),
                ("started_at", models.DateTimeField()),
                (
                    "ended_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="It stays empty if the match ends while paused.",
                        null=True,
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pauses",
                        to="events.event",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matches.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Recurrence",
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
                    "rule",
                    models.CharField(
                        choices=[
                            ("weekly", "Every week"),
                            ("monthly-by-weekday", "Every month, on the same weekday"),
                            ("monthly-by-date", "Every month, on the same date"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "first_at",
                    models.DateTimeField(help_text="Gives the day and the hour, read in the zone."),
                ),
                ("time_zone", models.CharField(max_length=64)),
                ("stopped_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="recurrence_due",
                    )
                ],
            },
        ),
        migrations.AddField(
            model_name="event",
            name="recurrence",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="events",
                to="events.recurrence",
            ),
        ),
        migrations.CreateModel(
            name="RefereeCall",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("message", models.TextField(blank=True)),
                ("created_at", models.DateTimeField()),
                ("answer", models.TextField(blank=True)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="calls",
                        to="events.event",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        blank=True,
                        help_text="The one that they were playing, if any.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matches.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="referee_calls",
                        to="players.player",
                    ),
                ),
                (
                    "referee",
                    models.ForeignKey(
                        blank=True,
                        help_text="Who took or answered it. Empty on a closed call if the player took it back.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "settings",
                    models.JSONField(help_text="Complete, so that new defaults leave it alone."),
                ),
                (
                    "starts_at",
                    models.DateTimeField(
                        blank=True, help_text="Zero on its clock. Set with its seedings.", null=True
                    ),
                ),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("break_ends_at", models.DateTimeField(blank=True, null=True)),
                (
                    "waits",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="The format's last answer, so that pages need not ask.",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stages",
                        to="events.event",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Seeding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seed", models.PositiveIntegerField()),
                (
                    "excused_rounds",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.PositiveSmallIntegerField(),
                        blank=True,
                        default=list,
                        help_text="Those that it sits out for half a point.",
                        size=None,
                    ),
                ),
                (
                    "closing_status",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("present", "Present"),
                            ("away", "Away"),
                            ("withdrawn", "Withdrawn"),
                            ("disqualified", "Disqualified"),
                        ],
                        help_text="As the stage ended, so that leaving later does not change its standings.",
                        max_length=20,
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="seedings",
                        to="events.entry",
                    ),
                ),
                (
                    "replaced_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="replaced_seedings",
                        to="events.correction",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seedings",
                        to="events.stage",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sanction",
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
                        choices=[("penalty", "Penalty"), ("disqualification", "Disqualification")],
                        max_length=20,
                    ),
                ),
                ("points", models.DecimalField(decimal_places=2, default=0, max_digits=5)),
                ("reason", models.TextField()),
                (
                    "former_status",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("present", "Present"),
                            ("away", "Away"),
                            ("withdrawn", "Withdrawn"),
                            ("disqualified", "Disqualified"),
                        ],
                        help_text="What revoking a disqualification restores.",
                        max_length=20,
                    ),
                ),
                ("created_at", models.DateTimeField()),
                ("revoked_at", models.DateTimeField(blank=True, null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="sanctions",
                        to="events.entry",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sanctions",
                        to="events.event",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        help_text="The entry's latest, then.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="events.stage",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=200)),
                ("drawn_at", models.DateTimeField()),
                (
                    "stage",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="events.stage",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=20)),
                ("label", models.CharField(max_length=100)),
                (
                    "advance",
                    models.PositiveSmallIntegerField(
                        help_text="How many go on, in an elimination."
                    ),
                ),
                ("reasons", models.JSONField(help_text="Why the draw made this table.")),
                (
                    "replaced_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="replaced_tables",
                        to="events.correction",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="events.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Side",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveSmallIntegerField(help_text="In the first match's seat order."),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="sides",
                        to="events.entry",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="events.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TableMatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("due_at", models.DateTimeField(blank=True, editable=False, null=True)),
                ("attempts", models.PositiveIntegerField(default=0, editable=False)),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "sides",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BigIntegerField(),
                        help_text="Entries, in seat order.",
                        size=None,
                    ),
                ),
                ("is_playoff", models.BooleanField(default=False)),
                (
                    "warned_at",
                    models.DateTimeField(blank=True, help_text="Of the time cap.", null=True),
                ),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="at_table",
                        to="matches.match",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="events.table",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "table matches",
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ScoreReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "places",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.PositiveSmallIntegerField(),
                        help_text="In seat order.",
                        size=None,
                    ),
                ),
                (
                    "scores",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.IntegerField(), help_text="In seat order.", size=None
                    ),
                ),
                (
                    "forfeits",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.PositiveSmallIntegerField(), blank=True, size=None
                    ),
                ),
                ("created_at", models.DateTimeField()),
                (
                    "disputed_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="events.entry",
                    ),
                ),
                (
                    "reported_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "table_match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="report",
                        to="events.tablematch",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="correction",
            name="table_match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="corrections",
                to="events.tablematch",
            ),
        ),
        migrations.CreateModel(
            name="EntryPlayer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(default=1)),
                (
                    "name",
                    models.CharField(
                        blank=True,
                        help_text="In this event. Erased with the account.",
                        max_length=40,
                    ),
                ),
                (
                    "folded_name",
                    models.TextField(blank=True, editable=False, help_text="See `names.fold`."),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="events.entry",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entered",
                        to="players.player",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="events.event",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("event", "player"), name="one_entry_a_player"),
                    models.UniqueConstraint(fields=("entry", "number"), name="one_player_a_number"),
                    models.UniqueConstraint(
                        condition=models.Q(("name", ""), _negated=True),
                        fields=("event", "folded_name"),
                        name="one_player_a_name",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("number__in", [1, 2])), name="one_or_two_players"
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(("is_pending", False), ("is_waiting", True), _connector="OR"),
                name="pending_has_no_place",
            ),
        ),
        migrations.AddConstraint(
            model_name="claim",
            constraint=models.UniqueConstraint(fields=("event", "player"), name="one_claim"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                fields=("organization", "player"), name="one_membership"
            ),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.UniqueConstraint(
                condition=models.Q(("digest", ""), _negated=True),
                fields=("digest",),
                name="one_link",
            ),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.UniqueConstraint(
                fields=("organization", "invitee"), name="one_invitation"
            ),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.CheckConstraint(
                condition=models.Q(("invitee", None), ("digest", ""), _connector="XOR"),
                name="invitation_by_name_or_link",
            ),
        ),
        migrations.AddConstraint(
            model_name="ban",
            constraint=models.UniqueConstraint(fields=("organization", "player"), name="one_ban"),
        ),
        migrations.AddConstraint(
            model_name="pause",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None), ("match", None)),
                fields=("event",),
                name="one_event_pause",
            ),
        ),
        migrations.AddConstraint(
            model_name="pause",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None)), fields=("match",), name="one_match_pause"
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="event_due"
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["status", "starts_at"], name="event_listed"),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(("clock_rate__gt", 0)), name="event_clock_runs_forward"
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(
                fields=("recurrence", "occurrence"), name="one_occurrence"
            ),
        ),
        migrations.AddConstraint(
            model_name="refereecall",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed_at", None)),
                fields=("event", "player"),
                name="one_open_call",
            ),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(fields=("event", "number"), name="one_stage"),
        ),
        migrations.AddConstraint(
            model_name="seeding",
            constraint=models.UniqueConstraint(
                condition=models.Q(("replaced_by", None)),
                fields=("stage", "entry"),
                name="one_seeding",
            ),
        ),
        migrations.AddConstraint(
            model_name="sanction",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "disqualification"), ("revoked_at", None)),
                fields=("entry",),
                name="one_disqualification",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("stage", "number"), name="one_round"),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                condition=models.Q(("replaced_by", None)), fields=("round", "key"), name="one_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="side",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_side"),
        ),
        migrations.AddConstraint(
            model_name="side",
            constraint=models.UniqueConstraint(fields=("table", "entry"), name="one_side_an_entry"),
        ),
        migrations.AddIndex(
            model_name="tablematch",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["due_at"],
                name="tablematch_due",
            ),
        ),
        migrations.AddConstraint(
            model_name="tablematch",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_table_match"),
        ),
    ]
