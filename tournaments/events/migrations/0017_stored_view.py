import django.db.models.deletion
import django.db.models.functions.datetime
from django.db import migrations, models

NOTE_CHANGES = """
CREATE FUNCTION events_note_match() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO events_pendingchange (event_id)
    SELECT stage.event_id FROM events_tablematch AS played
    JOIN events_table AS drawn ON drawn.id = played.table_id
    JOIN events_round AS round ON round.id = drawn.round_id
    JOIN events_stage AS stage ON stage.id = round.stage_id
    WHERE played.match_id = NEW.id;
    RETURN NULL;
END $$;
CREATE TRIGGER note_change AFTER UPDATE OF status, revision ON matches_match FOR EACH ROW
    WHEN ((OLD.status, OLD.revision) <> (NEW.status, NEW.revision))
    EXECUTE FUNCTION events_note_match();
CREATE FUNCTION events_note_player() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO events_pendingchange (event_id)
    SELECT event_id FROM events_entryplayer WHERE player_id = NEW.id
    UNION
    SELECT stage.event_id FROM matches_seat AS seat
    JOIN events_tablematch AS played USING (match_id)
    JOIN events_table AS drawn ON drawn.id = played.table_id
    JOIN events_round AS round ON round.id = drawn.round_id
    JOIN events_stage AS stage ON stage.id = round.stage_id
    WHERE seat.player_id = NEW.id;
    RETURN NULL;
END $$;
CREATE TRIGGER note_change AFTER UPDATE ON players_player FOR EACH ROW
    WHEN (
        (OLD.name, OLD.user_id, OLD.owner_id, OLD.deleted_at)
        IS DISTINCT FROM (NEW.name, NEW.user_id, NEW.owner_id, NEW.deleted_at)
    )
    EXECUTE FUNCTION events_note_player();
"""
DROP = "DROP FUNCTION events_note_match, events_note_player CASCADE"


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0016_decisions"),
        ("matches", "0004_past_tallies"),
        ("players", "0007_former_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredView",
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
                    "version",
                    models.PositiveBigIntegerField(default=0, help_text="How many changes it has."),
                ),
                (
                    "changed_at",
                    models.DateTimeField(help_text="When the last was made.", null=True),
                ),
                (
                    "rests_until",
                    models.DateTimeField(help_text="No worker stores it again before.", null=True),
                ),
                (
                    "layout",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="That of `reads.stored`."
                    ),
                ),
                ("summary", models.BinaryField(default=bytes)),
                ("brackets", models.BinaryField(default=bytes)),
            ],
        ),
        migrations.CreateModel(
            name="PendingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "made_by",
                    models.BigIntegerField(
                        help_text="The player, who must see it at once.", null=True
                    ),
                ),
                (
                    "made_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                (
                    "event",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="events.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoredStanding",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "view",
                        "stage",
                        "entry",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("stage", models.PositiveSmallIntegerField(help_text="Its number.")),
                ("entry", models.BigIntegerField()),
                (
                    "in_groups",
                    models.PositiveIntegerField(
                        help_text="From 0: each group in turn, best first."
                    ),
                ),
                (
                    "in_stage",
                    models.PositiveIntegerField(help_text="From 0: the whole stage, best first."),
                ),
                (
                    "in_event",
                    models.PositiveIntegerField(
                        help_text="Only in the entry's last stage.", null=True
                    ),
                ),
                ("placement", models.BinaryField()),
                (
                    "view",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rows",
                        to="events.storedview",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["view", "stage", "in_groups"], name="standings_in_groups"),
                    models.Index(fields=["view", "stage", "in_stage"], name="standings_in_stage"),
                    models.Index(fields=["view", "in_event"], name="standings_in_event"),
                ],
            },
        ),
        migrations.RunSQL(NOTE_CHANGES, DROP),
    ]
