"""Mails the notices that have a letter: each at most once, and none in another's way."""

import logging
import smtplib
import time
from contextlib import suppress
from datetime import timedelta
from email.utils import formatdate
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.message import sanitize_address
from django.db import transaction
from django.db.models import QuerySet
from django.utils.encoding import force_bytes
from django.utils.text import Truncator

from tournaments.core import clock
from tournaments.messages import Wording
from tournaments.notices import opt_outs
from tournaments.notices.approval import is_approved
from tournaments.notices.models import MailState, Notice
from tournaments.notices.smtp import Unanswered, mail_server
from tournaments.notices.words import in_words

logger = logging.getLogger(__name__)

TURN_S = 3
"""A slow server must not keep the worker from its other tasks. The rest come round again."""
RETRIES_S = (20, 60, 180, 600, 1800, 3600, 4 * 3600)
"""The waits between attempts. After the last, a letter has failed."""
LONGEST_SEND = timedelta(minutes=5)
SUBJECT_LENGTH = 150
_FIRST_PERMANENT_CODE = 500
_SIGN_IN_FIRST = 530
_NOT_ALLOWED = b"5.7."  # The class for security and policy in RFC 3463.

_BODY = Wording("mail.body", "{letter}\n\n{link}\n\nTurn these mails off: {opt_out}\n")


def send_due_mail() -> None:
    """One connection serves a turn, so a server that is down costs one time-out."""
    if not _due().exists():
        return
    server = mail_server()
    try:
        if not _open(server):
            return
        ends_s = time.monotonic() + TURN_S
        while time.monotonic() < ends_s and (notice := _take_next()):
            if notice.due_at is None:
                continue
            state = _send(server, notice)
            _note(Notice.objects.filter(pk=notice.pk), state, notice.attempts)
            if state != MailState.SENT and not _open(server):  # It may have hung up.
                return
    finally:
        with suppress(OSError):
            server.close()


def _due() -> QuerySet[Notice]:
    return Notice.objects.filter(due_at__lte=clock.now())


def _open(server: BaseEmailBackend) -> bool:
    """If it cannot be reached, that counts as an attempt for every letter that is due."""
    with suppress(OSError):
        server.close()
    try:
        server.open()
    except (OSError, UnicodeError) as error:
        logger.warning("The mail server does not take mail, so it will be late: %s", error)
        _note(_due().filter(mail_state=MailState.UNCONFIRMED), MailState.UNCONFIRMED)
        for attempts in set(_due().values_list("attempts", flat=True)):
            untried = _due().filter(attempts=attempts, mail_state=MailState.WAITING)
            _note(untried, MailState.WAITING, attempts)
        return False
    return True


@transaction.atomic
def _take_next() -> Notice | None:
    """The letter that has waited longest. If it is not to go, it comes back no longer due.

    It is stored as unconfirmed before it leaves, so that no crash or second worker repeats it.
    """
    unlocked = _due().select_for_update(skip_locked=True, no_key=True)
    if (notice := unlocked.order_by("due_at", "pk").first()) is None:
        return None
    row = Notice.objects.filter(pk=notice.pk)
    address = notice.address or opt_outs.address_of(notice.player)
    digest = opt_outs.digest_of(address) if address else ""
    if not address:
        _note(row, MailState.FAILED)
    elif state := _why_not(notice, address, digest):
        _note(row, state)
    else:
        until = clock.now() + LONGEST_SEND
        row.update(mail_state=MailState.UNCONFIRMED, mailed_to=digest, due_at=until)
    notice.refresh_from_db()
    notice.address = address or ""
    return notice


def _why_not(notice: Notice, address: str, digest: str) -> MailState | None:
    if notice.mail_state == MailState.UNCONFIRMED:  # Its worker went down while sending it.
        return MailState.UNCONFIRMED
    if notice.warns_of_forfeit:
        is_wanted = opt_outs.wants_warnings(notice.player)
    else:
        is_wanted = opt_outs.Recipient(notice.player, [digest]).wants_mail
    if not is_wanted:
        return MailState.OPTED_OUT
    if not _can_be_written(address):
        return MailState.REFUSED
    now = clock.now()
    # Anyone can organize, and could fill a mailbox by changing an event again and again.
    today = Notice.objects.filter(mailed_to=digest, mailed_at__gt=now - timedelta(days=1))
    is_welcome = (
        notice.expires_at > now
        and today.count() < settings.LIMITS.mails_received_a_day
        and (notice.mailing is None or is_approved(notice.mailing.sender))
    )
    return None if is_welcome else MailState.FAILED


def _can_be_written(address: str) -> bool:
    """Django would encode other letters before the @ in a way that names another mailbox."""
    try:
        sanitize_address(address, "utf-8")
    except ValueError:
        return False
    return address.rpartition("@")[0].isascii()


def _send(server: BaseEmailBackend, notice: Notice) -> MailState:
    """No log line holds what the server said, since that may repeat the address."""
    try:
        server.send_messages([_message(notice)])
    except Unanswered:
        state = MailState.UNCONFIRMED
    except smtplib.SMTPRecipientsRefused as error:
        state = _after_answer(*max(error.recipients.values()))
    except smtplib.SMTPDataError as error:
        state = _after_answer(error.smtp_code, error.smtp_error)
    except OSError:
        state = MailState.WAITING
    except ValueError:
        state = MailState.FAILED
    else:
        return MailState.SENT
    logger.warning("The mail server has not taken notice %s, which is now %s.", notice.pk, state)
    return state


def _after_answer(code: int, words: bytes | str) -> MailState:
    """A server that will not relay for this site refuses every address, and none is at fault.

    Such a letter has only failed, so it can be mailed again once the operator has put that right.
    """
    if code < _FIRST_PERMANENT_CODE:
        return MailState.WAITING
    is_about_site = code == _SIGN_IN_FIRST or force_bytes(words).startswith(_NOT_ALLOWED)
    return MailState.FAILED if is_about_site else MailState.REFUSED


def _note(notices: QuerySet[Notice], state: MailState, earlier_attempts: int = 0) -> None:
    now = clock.now()
    if state != MailState.WAITING:
        mailed_at = now if state in (MailState.SENT, MailState.UNCONFIRMED) else None
        notices.update(mail_state=state, due_at=None, attempts=0, address="", mailed_at=mailed_at)
    elif earlier_attempts < len(RETRIES_S):
        again_at = now + timedelta(seconds=RETRIES_S[earlier_attempts])
        notices.update(mail_state=state, due_at=again_at, attempts=earlier_attempts + 1)
    else:
        _note(notices, MailState.FAILED)


def _message(notice: Notice) -> EmailMessage:
    assert notice.letter
    if opt_outs.address_of(notice.player) == notice.address:
        opt_out = settings.SITE_URL + opt_outs.choice_path(notice.player)
    else:
        opt_out = settings.SITE_URL + opt_outs.address_choice_path(notice.mailed_to)
    if notice.warns_of_forfeit:
        opt_out += f"?{opt_outs.ABOUT_WARNINGS}"
    letter = _BODY(letter=notice.letter, link=settings.SITE_URL + notice.path, opt_out=opt_out)
    text, body = in_words([notice.message, letter])
    # A mail program would decode "=?utf-8?…?=" in someone's name, and show other words.
    subject = " ".join(text.split()).replace("=?", "= ?")
    written_at = clock.to_ms(notice.created_at)
    host = urlsplit(settings.SITE_URL).hostname
    headers = {
        "Message-ID": f"<notice-{notice.pk}-{written_at}@{host}>",
        "Date": formatdate(written_at / 1000),
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{opt_out}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    return EmailMessage(
        Truncator(subject).chars(SUBJECT_LENGTH), body, to=[notice.address], headers=headers
    )
