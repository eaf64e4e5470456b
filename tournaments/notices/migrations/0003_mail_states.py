import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0002_messages"),
        ("players", "0007_former_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="AddressKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("secret", models.CharField(editable=False, max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="AddressOptOut",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
            ],
        ),
        migrations.AddField(
            model_name="notice",
            name="mail_state",
            field=models.CharField(
                blank=True,
                choices=[
                    ("waiting", "Waiting to be mailed"),
                    ("sent", "Mailed"),
                    ("unconfirmed", "May not have arrived"),
                    ("refused", "Address refused"),
                    ("failed", "Could not be mailed"),
                    ("opted_out", "Wants no mail"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="mailed_to",
            field=models.CharField(blank=True, help_text="A digest of the address.", max_length=64),
        ),
        migrations.CreateModel(
            name="MailApproval",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mail_approval",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mailing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("letters", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField()),
                (
                    "sender",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="notice",
            name="mailing",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="notices.mailing",
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("mailed_at__isnull", False)),
                fields=["mailed_to"],
                name="notice_mailed",
            ),
        ),
    ]
