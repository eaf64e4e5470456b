from django.db import migrations

import tournaments.notices.fields

AS_MESSAGES = """
SET CONSTRAINTS ALL IMMEDIATE;
ALTER TABLE notices_notice RENAME text TO message;
ALTER TABLE notices_notice
    ALTER letter DROP NOT NULL,
    ALTER message TYPE jsonb USING
        jsonb_build_object('id', 'as-written', 'params', jsonb_build_object('text', message)),
    ALTER letter TYPE jsonb USING CASE WHEN letter <> '' THEN
        jsonb_build_object('id', 'as-written', 'params', jsonb_build_object('text', letter)) END;
"""
AS_TEXT = """
ALTER TABLE notices_notice
    ALTER message TYPE text USING COALESCE(message #>> '{params,text}', ''),
    ALTER letter TYPE text USING COALESCE(letter #>> '{params,text}', ''),
    ALTER letter SET NOT NULL;
ALTER TABLE notices_notice RENAME message TO text;
"""


class Migration(migrations.Migration):
    dependencies = [("notices", "0001_initial")]
    operations = [
        migrations.RunSQL(
            AS_MESSAGES,
            AS_TEXT,
            state_operations=[
                migrations.RenameField("notice", "text", "message"),
                migrations.AlterField(
                    "notice", "message", tournaments.notices.fields.MessageField()
                ),
                migrations.AlterField(
                    "notice",
                    "letter",
                    tournaments.notices.fields.MessageField(
                        blank=True, null=True, help_text="What to say by mail, if anything."
                    ),
                ),
            ],
        )
    ]
