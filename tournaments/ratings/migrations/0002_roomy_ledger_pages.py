"""Leaves room beside each ledger row for its next version.

PostgreSQL updates no index for a row that stays on its page, and a rebuild may rewrite every row.
"""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ratings", "0001_initial")]

    operations = [
        migrations.RunSQL(
            "ALTER TABLE ratings_ledgerrow SET (fillfactor = 45)",
            reverse_sql="ALTER TABLE ratings_ledgerrow RESET (fillfactor)",
        )
    ]
