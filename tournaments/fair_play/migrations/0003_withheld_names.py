from django.db import migrations, models

STAND_IN = "'Banned player ' || player.id"
IS_BANNED = (
    "player.banned_at IS NOT NULL AND player.banned_until IS NULL"
    " AND player.deleted_at IS NULL AND player.withheld_name = ''"
)

# As `names.withhold_name` does at a ban, for those who were banned before it did.
WITHHOLD_NAMES = f"""
INSERT INTO fair_play_withheldname (member_id, name)
SELECT member.id, member.name FROM events_entryplayer member
JOIN players_player player ON player.id = member.player_id
WHERE {IS_BANNED} AND member.name <> '';

UPDATE events_entryplayer member SET name = {STAND_IN}, folded_name = lower({STAND_IN})
FROM players_player player
WHERE player.id = member.player_id AND {IS_BANNED} AND member.name <> ''
AND NOT EXISTS (
    SELECT FROM events_entryplayer other
    WHERE other.event_id = member.event_id AND other.folded_name = lower({STAND_IN})
);

UPDATE matches_seat seat SET alias = {STAND_IN} FROM players_player player
WHERE player.id = seat.player_id AND {IS_BANNED} AND seat.alias <> '';

UPDATE players_player player SET withheld_name = name, name = {STAND_IN} WHERE {IS_BANNED};

SET CONSTRAINTS ALL IMMEDIATE;
"""


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0008_erasure"),
        ("fair_play", "0002_moderation"),
        ("matches", "0002_offers_and_connections"),
        ("players", "0007_former_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="decision",
            name="former",
            field=models.JSONField(
                blank=True, help_text="What undoing the replacement of a name puts back.", null=True
            ),
        ),
        migrations.RunSQL(WITHHOLD_NAMES, migrations.RunSQL.noop),
    ]
