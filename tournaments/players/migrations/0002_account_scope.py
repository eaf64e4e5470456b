import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial")]

    operations = [
        migrations.AlterField(
            model_name="token",
            name="scopes",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(
                    choices=[
                        ("read", "See what you can see"),
                        ("play", "Play matches, and enter events and ladders"),
                        ("organize", "Run your events and organizations"),
                        (
                            "account",
                            "Rename you, turn mail off, download your data and retire your bots",
                        ),
                        ("moderate", "Decide reports and bans, as a moderator"),
                    ],
                    max_length=20,
                ),
                size=None,
            ),
        ),
    ]
