from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ladders", "0005_amend_closed_seasons"),
    ]

    operations = [
        migrations.AddField(
            model_name="circuit",
            name="last_place_wins",
            field=models.BooleanField(
                default=False,
                editable=False,
                help_text="An earlier release closed it, and gave it so.",
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="field_sizes",
            field=models.JSONField(
                blank=True,
                default=dict,
                help_text="By pool, how many were placed when it closed. Only then is anyone the last.",
            ),
        ),
        migrations.RunSQL(
            "UPDATE ladders_circuit SET last_place_wins = true WHERE closed_at IS NOT NULL;"
            " SET CONSTRAINTS ALL IMMEDIATE;",
            migrations.RunSQL.noop,
        ),
    ]
