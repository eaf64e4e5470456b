"""Where this site departs from allauth's defaults."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context as current
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse

import frontend.pages.accounts.address_changes  # noqa: F401
from frontend.links import absolute
from frontend.pages.accounts.banned import explain_ban
from frontend.pages.accounts.shared_devices import forget_visitor, leave_guest_behind
from games.refusal import Refusal
from tournaments.core.throttling import Rate, address_of
from tournaments.notices.unconfirmed import allow_mail_to
from tournaments.players.addresses import confirmed_by
from tournaments.players.chosen_names import choose_name, require_unused
from tournaments.players.known_browsers import remember_browser
from tournaments.players.models import Player, User
from tournaments.players.tokens import recheck_sockets

logger = logging.getLogger(__name__)

_SENT_MESSAGE = "account/messages/email_confirmation_sent.txt"
_CONFIRMING = ("account/email/email_confirmation", "account/email/account_already_exists")
_CONFIRMATIONS = Rate("confirmations_an_email", 600, most=3)
"""More than one, or someone who gave my address a moment ago would stop my link."""


def mail_failed(request: HttpRequest) -> bool:
    return getattr(request, "mail_failed", False)


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": "That username is taken. Choose another.",
        "email_taken": "Another account has that email address.",
        "username_password_mismatch": "That username and password do not match.",
        "email_password_mismatch": "That email address and password do not match.",
        "too_many_login_attempts": "Too many wrong passwords have been tried. Try again in five "
        "minutes, or on a device where you have signed in before, or reset your password.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        """It is also the first display name, and can never be taken for an email address."""
        try:
            username = choose_name(username)
            if not shallow:
                require_unused(username)
        except Refusal as refusal:
            raise ValidationError(refusal.message) from None
        if not all(character.isalnum() or character in "._-" for character in username):
            raise ValidationError("Use only letters, digits and . _ - with no spaces.")
        return super().clean_username(username, shallow)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        """Someone may have taken the name while the password was being hashed."""
        super().save_user(request, user, form, commit=False)
        require_unused(user.username)
        user.save()
        return user

    def validate_unique_email(self, email: str) -> str:
        """Anyone can type any address, so only a confirmed one is taken."""
        if confirmed_by(email):
            raise self.validation_error("email_taken")
        return email

    def pre_login(self, request: HttpRequest, user: User, **kwargs: Any) -> HttpResponse | None:
        """Only someone who has proved that the account is theirs learns why it is banned."""
        if banned := Player.objects.filter(user=user, banned_at__isnull=False).first():
            return explain_ban(request, banned)
        return super().pre_login(request, user, **kwargs)

    def login(self, request: HttpRequest, user: User) -> None:
        """Each form that signs someone in asks a guest whether the account is theirs."""
        leave_guest_behind(request, user, is_same_person=not request.POST.get("not_the_guest"))
        super().login(request, user)
        recheck_sockets()

    def post_login(self, request: HttpRequest, user: User, **kwargs: Any) -> HttpResponse:
        response = super().post_login(request, user, **kwargs)
        remember_browser(request, response, user)
        return response

    def logout(self, request: HttpRequest) -> None:
        forget_visitor(request)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _on_site(super().get_email_confirmation_url(request, emailconfirmation))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _on_site(super().get_reset_password_from_key_url(key))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if template_prefix.startswith(_CONFIRMING) and not _CONFIRMATIONS.take(email.lower()):
            current.request.mail_failed = True  # The links that were just sent still work.
            return
        if not allow_mail_to(email, address_of(current.request)):
            _say_unsent("Too many emails have been asked for today. Try again tomorrow")
            return
        try:
            super().send_mail(template_prefix, email, context)
        except (OSError, ValueError) as error:
            # Not what the server said, which may repeat the address on a screen that a room sees.
            logger.warning("A mail could not be sent: %s", type(error).__name__)
            _say_unsent("The email could not be sent. Try again in a few minutes")

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        """Never says that a mail is on its way when none is."""
        if message_template != _SENT_MESSAGE or (settings.SENDS_MAIL and not mail_failed(request)):
            super().add_message(request, level, message_template, *args, **kwargs)


def _say_unsent(advice: str) -> None:
    current.request.mail_failed = True
    messages.error(current.request, f"{advice}, or tell whoever runs this site.")


def _on_site(address: str) -> str:
    return absolute(urlsplit(address).path)
