from typing import Any

import django.contrib.postgres.fields
import django.contrib.postgres.indexes
from django.db import migrations, models

from tournaments.players.lookalikes import key_numbers


def store_name_keys(apps: Any, schema_editor: Any) -> None:
    """Names that are now the same are both kept. Only a new name has to differ from them."""
    Player = apps.get_model("players", "Player")
    named = Player.objects.filter(deleted_at=None).exclude(user=None, owner=None)
    players = list(named.select_related("user"))
    for player in players:
        usernames = [player.user.username] if player.user else []
        player.name_keys = key_numbers(player.withheld_name or player.name, *usernames)
    Player.objects.bulk_update(players, ["name_keys"], batch_size=500)
    schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0005_one_address"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="name_keys",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.BigIntegerField(),
                default=list,
                editable=False,
                help_text="Finds an account or a bot by any name that looks like its name or username.",
                size=None,
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=django.contrib.postgres.indexes.GinIndex(
                fields=["name_keys"], name="players_by_name_key"
            ),
        ),
        migrations.RunPython(store_name_keys, migrations.RunPython.noop),
    ]
