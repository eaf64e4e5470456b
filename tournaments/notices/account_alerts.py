"""Tells an account's owner that the way into it has changed, in case someone else did that.

The mail goes at once and cannot be turned off, as with the mail that resets a password.
"""

import logging
from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail

from tournaments.messages import Message, Wording, sentences
from tournaments.notices.outbox import notify
from tournaments.notices.unconfirmed import allow_mail_to
from tournaments.notices.words import in_words
from tournaments.players.identity import player_of_user
from tournaments.players.models import User
from tournaments.players.tokens import recheck_sockets, withdraw_tokens

logger = logging.getLogger(__name__)

SHOWN_FOR = timedelta(days=30)

_SUBJECT = Wording("account.alert-subject", "A change to your Nectar Cup account")
_LETTER = Wording(
    "account.alert-letter",
    "This is about the account {username} at {site}\n\n{news}\n\n"
    "If you did not expect this, tell whoever runs the site.",
)
_NEW_PASSWORD = Wording("account.new-password", "Your account has a new password.")
_TOKENS_REVOKED = Wording(
    "account.tokens-revoked",
    "Your personal token has been revoked. Make a new one if a program still needs it.",
    "Your {count} personal tokens have been revoked. Make new ones for programs that need them.",
)
_CHECK_BOTS = Wording(
    "account.check-bots",
    "Your bots keep their tokens. If someone else knew your password, replace those too.",
)
_ADDRESS_GONE = Wording(
    "account.address-gone",
    "The account's email address has been changed or removed. "
    "This address can no longer sign in to it or reset its password.",
)


def secure_after_new_password(account: User, *, keep_tokens: bool = False) -> None:
    """Whoever knew the old password may have made a token, which would outlive their sessions."""
    player = player_of_user(account)
    revoked = 0 if keep_tokens else player.tokens.count()
    if keep_tokens:
        recheck_sockets()
    else:
        withdraw_tokens(player.tokens.all())
    parts = [_NEW_PASSWORD()]
    if revoked:
        parts.append(_TOKENS_REVOKED(count=revoked))
    if not keep_tokens and player.bots.filter(deleted_at=None).exists():
        parts.append(_CHECK_BOTS())
    news = sentences(*parts)
    if len(parts) > 1:
        path = "/accounts/tokens/" if revoked else "/accounts/bots/"
        notify([player.pk], "new-password", news, path, lasts=SHOWN_FOR)
    if account.email and allow_mail_to(account.email):
        _mail(account, account.email, news)


def tell_former_address(account: User, address: str) -> None:
    """It is not told the new one, since it may be a stranger's that was typed by mistake."""
    _mail(account, address, _ADDRESS_GONE())


def _mail(account: User, address: str, news: Message) -> None:
    if not (address and settings.SENDS_MAIL):
        return
    # This message is never stored, so it may hold the username.
    letter = _LETTER(username=account.username, site=settings.SITE_URL, news=news)
    subject, body = in_words([_SUBJECT(), letter])
    try:
        send_mail(subject, body, None, [address])
    except (OSError, ValueError) as error:
        logger.warning("Account %s could not be told of a change: %s", account.pk, type(error))
