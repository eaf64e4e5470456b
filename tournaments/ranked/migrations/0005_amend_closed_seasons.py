"""Lets a moderator's void or ban reach a closed season's table, which `archives.amending` names."""

from django.db import migrations

IS_CLOSED = """
CREATE OR REPLACE FUNCTION ladders_is_closed(integer) RETURNS boolean LANGUAGE sql AS $$
    SELECT closed_at IS NOT NULL {unless} FROM ladders_season WHERE number = $1
$$
"""
UNLESS_AMENDING = "AND current_setting('ladders.amending', true) IS DISTINCT FROM $1::text"


class Migration(migrations.Migration):
    dependencies = [("ladders", "0004_invitations")]
    operations = [
        migrations.RunSQL([IS_CLOSED.format(unless=UNLESS_AMENDING)], [IS_CLOSED.format(unless="")])
    ]
