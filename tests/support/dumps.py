"""Searches all that the database holds, as a backup copies it, so that no table is forgotten."""

from django.contrib.sessions.models import Session

from config.backups import catalog


def tables_holding(*markers):
    """In any case. Sessions are packed, so they are also read as Django reads them."""
    dump = {"sessions": str([one.get_decoded() for one in Session.objects.all()])}
    for table in catalog.tables():
        statement = catalog.copy_statement(table, list(catalog.columns_of(table)), "TO STDOUT")
        with catalog.driver().cursor() as cursor, cursor.copy(statement) as copy:
            dump[table] = b"".join(copy).decode()
    return {
        table: found
        for table, text in dump.items()
        if (found := [marker for marker in markers if marker.casefold() in text.casefold()])
    }
