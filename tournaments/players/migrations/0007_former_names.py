import django.db.models.deletion
from django.db import migrations, models

# Someone who renames themself without end fills no table: their first 200 names are kept.
NOTE_NAMES = """
CREATE FUNCTION players_note_name(who bigint, former text, in_event text) RETURNS void
LANGUAGE sql AS $$
    INSERT INTO players_formername (player_id, name, event)
    SELECT id, former, in_event FROM players_player
    WHERE id = who AND deleted_at IS NULL AND former <> '' AND (
        SELECT count(*) FROM players_formername WHERE player_id = who AND event = in_event
    ) < 200
    ON CONFLICT DO NOTHING
$$;
CREATE FUNCTION players_note_own_name() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM players_note_name(OLD.id, former, '')
    FROM unnest(ARRAY[OLD.name, OLD.withheld_name]) AS former
    WHERE former NOT IN (NEW.name, NEW.withheld_name);
    RETURN NULL;
END $$;
CREATE TRIGGER note_name AFTER UPDATE OF name, withheld_name ON players_player
    FOR EACH ROW EXECUTE FUNCTION players_note_own_name();
CREATE FUNCTION players_note_username() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM players_note_name(id, OLD.username, '') FROM players_player WHERE user_id = OLD.id;
    RETURN NULL;
END $$;
CREATE TRIGGER note_name AFTER UPDATE OF username ON players_user
    FOR EACH ROW WHEN (OLD.username <> NEW.username) EXECUTE FUNCTION players_note_username();
"""
DROP = "DROP FUNCTION players_note_username, players_note_own_name, players_note_name CASCADE"


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0006_name_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="signed_in_as",
            field=models.ForeignKey(
                blank=True,
                help_text="Only for a guest who went on to sign in. They are deleted with that account.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="earlier_guests",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="departure",
            name="addresses",
            field=models.JSONField(
                blank=True,
                default=dict,
                help_text="The account's, each with whether it was confirmed.",
            ),
        ),
        migrations.CreateModel(
            name="FormerName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                (
                    "event",
                    models.CharField(
                        blank=True, help_text="If it was their name in one.", max_length=20
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_names",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["event"], name="former_names_in_event")],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "event", "name"), name="one_former_name"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Renaming",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("due_at", models.DateTimeField(blank=True, editable=False, null=True)),
                ("attempts", models.PositiveIntegerField(default=0, editable=False)),
                ("name", models.CharField(help_text="What takes their place.", max_length=40)),
                (
                    "event",
                    models.CharField(
                        blank=True, help_text="If it concerns only one.", max_length=20
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="renaming_due",
                    )
                ],
            },
        ),
        migrations.RunSQL([NOTE_NAMES], DROP),
    ]
