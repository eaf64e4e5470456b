from django.db import migrations

CREATE = """
CREATE FUNCTION ladders_refuse_archive_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'A closed season cannot change.' USING ERRCODE = 'restrict_violation';
END $$;
CREATE FUNCTION ladders_is_closed(integer) RETURNS boolean LANGUAGE sql AS $$
    SELECT closed_at IS NOT NULL FROM ladders_season WHERE number = $1
$$;
CREATE TRIGGER closed BEFORE UPDATE OR DELETE ON ladders_season FOR EACH ROW
    WHEN (OLD.closed_at IS NOT NULL) EXECUTE FUNCTION ladders_refuse_archive_change();
CREATE TRIGGER closed_to_changes BEFORE UPDATE OR DELETE ON ladders_seasonstanding FOR EACH ROW
    WHEN (ladders_is_closed(OLD.season_id)) EXECUTE FUNCTION ladders_refuse_archive_change();
CREATE TRIGGER closed_to_new_rows BEFORE INSERT OR UPDATE ON ladders_seasonstanding FOR EACH ROW
    WHEN (ladders_is_closed(NEW.season_id)) EXECUTE FUNCTION ladders_refuse_archive_change();
"""
DROP = "DROP FUNCTION ladders_refuse_archive_change, ladders_is_closed CASCADE"


class Migration(migrations.Migration):
    dependencies = [("ladders", "0001_initial")]
    operations = [migrations.RunSQL([CREATE], DROP)]
