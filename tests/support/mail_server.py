"""A real mail server on loopback, which can be slow, refuse an address or hang up."""

import asyncio
import socket
from contextlib import contextmanager

from aiosmtpd.controller import Controller


class Mailbox:
    def __init__(self):
        self.taken = []
        self.asked = []
        self.answers = {}
        """To the recipient, by address."""
        self.verdicts = {}
        """To the whole letter, by address. None keeps it and hangs up."""
        self.delay_s = 0

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.asked.append(address)
        if address not in self.answers:
            envelope.rcpt_tos.append(address)
        return self.answers.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        (address,) = envelope.rcpt_tos
        if verdict := self.verdicts.get(address):
            return verdict
        self.taken.append(address)
        if address in self.verdicts:
            server.transport.close()
        await asyncio.sleep(self.delay_s)
        return "250 OK"


@contextmanager
def serving_mail(settings, **options):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    mailbox = Mailbox()
    server = Controller(mailbox, "127.0.0.1", port, ready_timeout=30, **options)
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "localhost", port
    try:
        yield mailbox
    finally:
        server.stop()
