"""A link's row shows what became of its letter, and an opt-out passes to the address."""

import secrets
from contextlib import suppress
from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.utils.crypto import salted_hmac
from django.utils.encoding import punycode

# The first release did not note why a letter was not sent.
NOTE_STATES = """
UPDATE notices_notice SET mail_state = CASE
    WHEN mailed_at IS NOT NULL THEN 'sent' WHEN due_at IS NOT NULL THEN 'waiting' ELSE 'failed' END,
    attempts = 0
WHERE letter IS NOT NULL AND (mailed_at IS NOT NULL OR due_at IS NOT NULL OR kind = 'event-claim');
UPDATE events_claim AS claim SET letter_id = notice.id FROM notices_notice AS notice
WHERE notice.path = '/claim/' || claim.secret || '/' AND notice.letter IS NOT NULL;
"""
NOTE_RECIPIENTS = """
UPDATE notices_notice AS notice SET mailed_to = letter.digest
FROM unnest(%s::bigint[], %s::text[]) AS letter(id, digest) WHERE notice.id = letter.id
"""


def pass_opt_outs_to_addresses(apps: Any, schema_editor: Any) -> None:
    claims = apps.get_model("events", "Claim").objects.exclude(email="")
    unwilling = apps.get_model("notices", "MailOptOut").objects.values("player")
    confirmed = apps.get_model("account", "EmailAddress").objects.filter(verified=True)
    addresses = {
        *claims.filter(player__in=unwilling, player__user=None).values_list("email", flat=True),
        *claims.filter(placeholder__in=unwilling).values_list("email", flat=True),
        *confirmed.filter(user__player__in=unwilling).values_list("email", flat=True),
    }
    keys = apps.get_model("notices", "AddressKey").objects
    key = keys.get_or_create(pk=1, defaults={"secret": secrets.token_hex()})[0].secret
    opt_out = apps.get_model("notices", "AddressOptOut")
    rows = (opt_out(digest=_digest(address, key)) for address in addresses)
    opt_out.objects.bulk_create(rows, batch_size=1000, ignore_conflicts=True)
    # So that the link in a letter that has already gone opts its address out.
    mailed = dict(claims.exclude(letter=None).values_list("letter", "email"))
    digests = [_digest(address, key) for address in mailed.values()]
    schema_editor.execute(NOTE_RECIPIENTS, [list(mailed), digests])
    schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


def _digest(address: str, key: str) -> str:
    local, _, domain = address.strip().lower().rpartition("@")
    with suppress(UnicodeError):
        domain = punycode(domain)
    return salted_hmac("address", f"{local}@{domain}", key, algorithm="sha256").hexdigest()


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0001_initial"),
        ("events", "0008_erasure"),
        ("notices", "0003_mail_states"),
    ]
    operations = [
        migrations.RemoveField(model_name="claim", name="mailed_at"),
        migrations.AddField(
            model_name="claim",
            name="letter",
            field=models.ForeignKey(
                blank=True,
                help_text="The last one that had this link in it.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="notices.notice",
            ),
        ),
        migrations.RunSQL([NOTE_STATES], migrations.RunSQL.noop),
        migrations.RunPython(pass_opt_outs_to_addresses, migrations.RunPython.noop),
    ]
