"""Mails the notices that have a letter. Each stays due until a mail server has taken it."""

import logging
import smtplib
import time
from datetime import timedelta
from email.utils import formatdate
from urllib.parse import urlsplit

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.utils.text import Truncator

from tournaments import clock
from tournaments.due import lease
from tournaments.notices.models import MailOptOut, Notice
from tournaments.notices.words import in_words
from tournaments.players.models import Player

logger = logging.getLogger(__name__)

BATCH = 100
TURN_S = 3
"""A slow server must not keep the worker from its other tasks. The rest come round again."""
SUBJECT_LENGTH = 150
_FIRST_PERMANENT_CODE = 500


def send_due_mail() -> None:
    """One connection serves a batch, so a server that is down costs one time-out."""
    keys = lease(Notice.objects.all(), BATCH)
    if not keys:
        return
    ends_s = time.monotonic() + TURN_S
    try:
        with get_connection() as server:
            for key in sorted(keys):
                _send(server, key)
                if time.monotonic() > ends_s:
                    break
    except OSError as error:
        logger.warning("The mail server does not take mail, so it will be late: %s", error)


def wants_mail(player: Player) -> bool:
    return not MailOptOut.objects.filter(player=player).exists()


def choose_mail(player: Player, *, wanted: bool) -> None:
    if wanted:
        MailOptOut.objects.filter(player=player).delete()
    else:
        MailOptOut.objects.get_or_create(player=player)


def address_of(player: Player) -> str | None:
    verified = EmailAddress.objects.filter(user__player=player, verified=True)
    return verified.order_by("-primary").values_list("email", flat=True).first()


def choice_path(player: Player) -> str:
    """The page that turns mail off. Its address is all the proof needed, and allows no more."""
    return f"/mail/{_signer().sign(str(player.pk))}/"


def player_of_key(key: str) -> Player | None:
    try:
        return Player.objects.filter(pk=_signer().unsign(key), deleted_at=None).first()
    except signing.BadSignature:
        return None


def _signer() -> signing.Signer:
    return signing.Signer(salt="mail-choice", sep=".")


@transaction.atomic
def _send(server: BaseEmailBackend, notice_id: int) -> None:
    """The lock keeps a second worker, whose lease has overtaken this one, from sending it too."""
    due = Notice.objects.select_for_update(skip_locked=True, no_key=True).exclude(due_at=None)
    notice = due.filter(pk=notice_id).first()
    if notice is None:
        return
    address = notice.address or address_of(notice.player)
    if address and _is_welcome(notice):
        try:
            server.send_messages([_message(notice, address)])
            notice.mailed_at = clock.now()
        except smtplib.SMTPRecipientsRefused as error:
            if all(code < _FIRST_PERMANENT_CODE for code, _ in error.recipients.values()):
                return
            logger.warning("The mail server refuses the address of player %s.", notice.player_id)
        except smtplib.SMTPDataError as error:
            logger.warning("The mail server has not taken notice %s: %s", notice.pk, error)
            return
    notice.due_at, notice.attempts, notice.address = None, 0, ""
    notice.save(update_fields=["due_at", "attempts", "address", "mailed_at"])


def _is_welcome(notice: Notice) -> bool:
    """Anyone can organize, and could fill a mailbox by entering its owner again and again."""
    now = clock.now()
    today = notice.player.notices.filter(mailed_at__gt=now - timedelta(days=1))
    return (
        notice.expires_at > now
        and wants_mail(notice.player)
        and today.count() < settings.LIMITS.mails_received_a_day
    )


def _message(notice: Notice, address: str) -> EmailMessage:
    opt_out = settings.SITE_URL + choice_path(notice.player)
    text, letter = in_words([notice.message, notice.letter])
    # A mail program would decode "=?utf-8?…?=" in someone's name, and show other words.
    subject = " ".join(text.split()).replace("=?", "= ?")
    body = f"{letter}\n\n{settings.SITE_URL}{notice.path}\n\nTurn these mails off: {opt_out}\n"
    written_at = clock.to_ms(notice.created_at)
    host = urlsplit(settings.SITE_URL).hostname
    headers = {
        # The same on every attempt, so that a mailbox can drop a copy sent after a crash.
        "Message-ID": f"<notice-{notice.pk}-{written_at}@{host}>",
        "Date": formatdate(written_at / 1000),
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{opt_out}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    return EmailMessage(
        Truncator(subject).chars(SUBJECT_LENGTH), body, to=[address], headers=headers
    )
