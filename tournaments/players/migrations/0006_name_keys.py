"""Has its own copy of `lookalikes.key_numbers`, so that it runs the same in every release."""

import hashlib
import unicodedata
from typing import Any

import disarm
import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import regex
from django.db import migrations, models

BLANK = regex.compile("[\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U0001d159]")
INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\U00016fe4]")
OVERPRINTED = regex.compile(r"(?<=\p{Soft_Dotted})\u0307+|(\p{Nonspacing_Mark})(?=\1)")


def latin_twin(character: str) -> str:
    if character == "\N{LATIN CAPITAL LETTER ETH}":
        return "\N{LATIN CAPITAL LETTER D WITH STROKE}"
    if character in "ØøĐđĦħŁłŦŧÞþŊŋ" or unicodedata.category(character) in ("Mn", "Cs"):
        return character
    return disarm.normalize_confusables(character)


def in_latin(text: str) -> str:
    swapped = "".join(map(latin_twin, unicodedata.normalize("NFD", text)))
    return OVERPRINTED.sub("", unicodedata.normalize("NFD", swapped))


def key_numbers(*names: str) -> list[int]:
    keys = set()
    for name in names:
        shown = INVISIBLE.sub("", BLANK.sub(" ", name))
        visible = " ".join(unicodedata.normalize("NFKC", shown).split())
        folded, as_printed = unicodedata.normalize("NFKC", visible.casefold()), in_latin(visible)
        keys |= {
            f"letters {in_latin(folded).casefold()}",
            f"letters {as_printed.casefold()}",
            f"shapes {as_printed.translate(str.maketrans('I10', 'llO'))}",
        }
    digests = (hashlib.sha256(key.encode(errors="replace")).digest() for key in keys)
    return sorted(int.from_bytes(digest[:8], signed=True) for digest in digests)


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
