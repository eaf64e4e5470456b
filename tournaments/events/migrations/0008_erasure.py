from django.db import migrations

# See `events.redaction`.
ALLOW_REDACTION = """
CREATE OR REPLACE FUNCTION events_refuse_audit_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' AND OLD.action <> 'log-redacted'
        AND to_jsonb(NEW) - 'reason' - 'details' = to_jsonb(OLD) - 'reason' - 'details'
        AND EXISTS (
            SELECT FROM events_auditentry AS record
            WHERE record.id = NULLIF(current_setting('events.redaction', true), '')::bigint
                AND record.action = 'log-redacted'
                AND record.details -> 'entries' @> to_jsonb(OLD.id)
        )
    THEN
        RETURN NEW;
    END IF;
    RAISE EXCEPTION 'The audit log is append-only.' USING ERRCODE = 'restrict_violation';
END $$;
"""
FORBID_REDACTION = """
CREATE OR REPLACE FUNCTION events_refuse_audit_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'The audit log is append-only.' USING ERRCODE = 'restrict_violation';
END $$;
"""
# See `players.former_names`.
NOTE_NAMES = """
CREATE FUNCTION events_note_entry_name() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.name IS DISTINCT FROM OLD.name THEN
        PERFORM players_note_name(OLD.player_id, OLD.name, OLD.event_id);
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER note_name AFTER UPDATE OF name OR DELETE ON events_entryplayer
    FOR EACH ROW EXECUTE FUNCTION events_note_entry_name();
"""


class Migration(migrations.Migration):
    dependencies = [("events", "0007_entry_invitations"), ("players", "0007_former_names")]
    operations = [
        migrations.RunSQL([ALLOW_REDACTION], [FORBID_REDACTION]),
        migrations.RunSQL([NOTE_NAMES], "DROP FUNCTION events_note_entry_name CASCADE"),
    ]
