from importlib import import_module
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import migrations, models


def store_name_keys(apps: Any, schema_editor: Any) -> None:
    key_numbers = import_module("tournaments.players.migrations.0006_name_keys").key_numbers
    EntryPlayer = apps.get_model("events", "EntryPlayer")
    members = list(EntryPlayer.objects.exclude(name="").only("name"))
    for member in members:
        member.name_keys = key_numbers(member.name)
    EntryPlayer.objects.bulk_update(members, ["name_keys"], batch_size=500)
    schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0017_stored_view"),
        ("fair_play", "0003_withheld_names"),  # It changes names.
        ("players", "0007_former_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="entryplayer",
            name="name_keys",
            field=ArrayField(
                base_field=models.BigIntegerField(), default=list, editable=False, size=None
            ),
        ),
        migrations.RunPython(store_name_keys, migrations.RunPython.noop),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("is_waiting", True)), fields=["event", "id"], name="waitlist"
            ),
        ),
        migrations.AddIndex(
            model_name="entryplayer",
            index=GinIndex(fastupdate=False, fields=["name_keys"], name="entrants_by_name_key"),
        ),
    ]
