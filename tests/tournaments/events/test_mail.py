import smtplib
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from allauth.account.models import EmailAddress
from django.core.mail.backends.locmem import EmailBackend
from django.test import Client

from tests.support.racing import race
from tests.tournaments.events.cup import MINUTE_MS, Cup, told
from tournaments.events.actions.entrants import entering
from tournaments.notices import mail, opt_outs
from tournaments.notices.models import Notice

pytestmark = pytest.mark.django_db


@pytest.fixture
def reminded(time, settings):
    """Makes an event that has just reminded its people, who have confirmed addresses."""
    settings.SENDS_MAIL = True

    def make(people=1, **changes):
        cup = Cup(people=people, **changes)
        for number, player in enumerate(cup.people):
            EmailAddress.objects.create(
                user=player.user, email=f"{number}@example.org", verified=True
            )
        time.run(45 * MINUTE_MS)
        return cup.advance()

    return make


@pytest.fixture
def sweep(time, mailoutbox):
    def run(after_ms=65_000):
        time.run(after_ms)
        mail.send_due_mail()
        return [message.to[0] for message in mailoutbox]

    return run


def test_one_person_is_mailed_only_so_often_in_a_day(reminded, sweep, time, set_limits):
    set_limits(mails_received_a_day=1)
    cup = reminded()
    assert len(sweep()) == 1
    cup.edit(starts_at=cup.event.starts_at + timedelta(days=3))
    assert len(sweep()) == 1
    assert told("event-moved") == cup.people
    time.run(24 * 60 * MINUTE_MS)
    cup.edit(starts_at=cup.event.starts_at + timedelta(days=1))
    assert len(sweep()) == 2


def failing(error, only=None):
    send = EmailBackend.send_messages

    def send_or_fail(server, messages):
        if only in (None, messages[0].to[0]):
            raise error
        return send(server, messages)

    return send_or_fail


def test_mail_goes_once_to_confirmed_addresses_of_those_who_still_want_it(reminded, sweep):
    cup = reminded(people=4)
    EmailAddress.objects.filter(user=cup.people[1].user).update(verified=False)
    opt_outs.choose_mail(cup.people[2], wanted=False)
    entering.withdraw_from_event(cup.people[3], cup.id)
    assert sweep() == sweep() == ["0@example.org"]
    assert not Notice.objects.exclude(due_at=None).exists()


def test_a_server_that_is_down_only_delays(reminded, sweep, monkeypatch):
    reminded(people=2)
    with monkeypatch.context() as patch:
        patch.setattr(EmailBackend, "send_messages", failing(ConnectionRefusedError()))
        assert sweep() == sweep() == []
    assert sweep() == ["0@example.org", "1@example.org"]


@pytest.mark.parametrize(("code", "in_the_end"), [(450, 2), (550, 1)])
def test_a_refused_address_holds_nobody_else_up(reminded, sweep, monkeypatch, code, in_the_end):
    reminded(people=2)
    refusal = smtplib.SMTPRecipientsRefused({"0@example.org": (code, b"No")})
    with monkeypatch.context() as patch:
        patch.setattr(EmailBackend, "send_messages", failing(refusal, only="0@example.org"))
        assert sweep() == ["1@example.org"]
    assert len(sweep()) == in_the_end


def test_a_reminder_is_not_mailed_after_the_start(reminded, sweep):
    reminded()
    assert sweep(15 * MINUTE_MS) == []


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("nudges")
def test_workers_who_look_at_the_same_time_send_it_once(reminded, mailoutbox):
    reminded()
    race(*[mail.send_due_mail] * 3)
    assert len(mailoutbox) == 1


def test_names_stay_text_in_headers(reminded, sweep, mailoutbox):
    reminded(name="Zoë\r\nBcc: x@example.org =?utf-8?q?free?= <b>")
    sweep()
    sent = message_from_bytes(mailoutbox[0].message().as_bytes(), policy=policy.default)
    assert sent["Subject"].strip() == "Zoë Bcc: x@example.org = ?utf-8?q?free?= <b> is coming up."
    assert (sent["Bcc"], sent.get_content_type()) == (None, "text/plain")


def test_the_link_in_a_mail_turns_mail_off_without_signing_in(reminded, sweep, mailoutbox):
    (ann,) = reminded().people
    sweep()
    link, visitor = (
        mailoutbox[0].extra_headers["List-Unsubscribe"][1:-1],
        Client(enforce_csrf_checks=True),
    )
    assert link in mailoutbox[0].body
    assert "is on" in visitor.get(link).text
    assert visitor.post(link.replace(f"/{ann.pk}.", f"/{ann.pk - 1}.")).status_code == 404
    assert "is off" in visitor.post(link, {"List-Unsubscribe": "One-Click"}).text
    visitor.force_login(ann.user)
    visitor.post(visitor.get("/mail/").url, {"mail": "on"})
    assert opt_outs.wants_mail(ann)
