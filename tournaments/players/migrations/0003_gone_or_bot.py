from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0002_account_scope"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(
                    ("deleted_at__isnull", False),
                    ("banned_at__isnull", False),
                    models.Q(("bot_level", ""), _negated=True),
                    ("owner__isnull", False),
                    _connector="OR",
                ),
                fields=["id"],
                name="gone_or_bot",
            ),
        ),
    ]
