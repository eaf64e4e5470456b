"""A connection to the mail server that knows whether a letter may have been taken."""

import smtplib
from typing import Any

from django.conf import settings
from django.core.mail import get_connection
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend

ACCEPT_S = 60
"""For the answer to a whole letter, which a server may first scan or pass on."""


class Unanswered(OSError):
    """The letter has left, and the server has said neither yes nor no."""


class _Patient(smtplib.SMTP):
    def data(self, msg: Any) -> tuple[int, bytes]:
        assert self.sock
        self.sock.settimeout(ACCEPT_S)
        try:
            return super().data(msg)
        except smtplib.SMTPServerDisconnected as error:  # Also what a time-out becomes.
            raise Unanswered(str(error)) from error
        finally:
            if self.sock:
                self.sock.settimeout(self.timeout)


class _PatientOverTls(_Patient, smtplib.SMTP_SSL):
    pass


class _Backend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _PatientOverTls if self.use_ssl else _Patient


def mail_server() -> BaseEmailBackend:
    """Not yet open."""
    is_smtp = f"{smtp.__name__}.EmailBackend" == settings.EMAIL_BACKEND
    return _Backend() if is_smtp else get_connection()
