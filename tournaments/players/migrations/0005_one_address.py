from typing import Any

from django.db import migrations


def keep_one_address(apps: Any, schema_editor: Any) -> None:
    """An operator's correction changed only `User.email`, and left the old address working."""
    EmailAddress = apps.get_model("account", "EmailAddress")
    accounts = apps.get_model("players", "User").objects.prefetch_related("emailaddress_set")
    for account in accounts.iterator(chunk_size=1000):
        rows = list(account.emailaddress_set.all())
        address = account.email.lower()
        if not address and rows and not any(row.primary or row.verified for row in rows):
            address = rows[-1].email  # The owner typed it in place of an unconfirmed one.
        if address != account.email:
            account.email = address
            account.save(update_fields=["email"])
        own = next((row for row in rows if row.email == address), None)
        for row in rows:
            is_awaited = own and own.verified and not (row.primary or row.verified)
            if row is not own and not is_awaited:
                row.delete()
        if address and not (own and own.primary):
            EmailAddress.objects.update_or_create(
                user=account, email=address, defaults={"primary": True}
            )
    schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("players", "0004_moderation"),
    ]

    operations = [migrations.RunPython(keep_one_address, migrations.RunPython.noop)]
