"""Letters go to a real server, and the organizer is shown what became of each."""

import pytest
from aiosmtpd.smtp import AuthResult
from django.urls import reverse

from tests.support.certificates import self_signed
from tests.support.clients import browser_of
from tests.support.mail_server import serving_mail
from tests.tournaments.events.cup import HOUR_MS, Cup
from tests.tournaments.events.imports import imported
from tournaments.core import clock
from tournaments.events.actions.entrants.claim_letters import mail_claims
from tournaments.notices import mail, smtp
from tournaments.notices.approval import set_approval
from tournaments.notices.models import Notice

pytestmark = pytest.mark.django_db


@pytest.fixture
def cup(time, settings):
    settings.SENDS_MAIL = True
    cup = Cup(starts_at=clock.to_datetime(clock.now_ms() + 100 * HOUR_MS))
    set_approval(cup.organizer, approved=True)
    return cup


@pytest.fixture
def mailbox(settings):
    with serving_mail(settings) as mailbox:
        yield mailbox


def post(cup, *addresses):
    """Past the import's own checks, which may change."""
    claims = imported(cup, "\n".join(f"P{n},p{n}@example.org" for n in range(len(addresses))))
    for claim, address in zip(claims, addresses, strict=True):
        cup.event.claims.filter(pk=claim.pk).update(email=address)
    mail_claims(cup.organizer, cup.id)


def links(cup):
    answer = browser_of(cup.organizer).get(reverse("api:event-links", args=[cup.id]))
    return answer.json()["results"]


def states(cup):
    return [link["mail_state"] for link in links(cup)]


def keep_trying(time):
    for _ in range(12):
        mail.send_due_mail()
        time.run(5 * HOUR_MS)
    assert not Notice.objects.exclude(due_at=None, address="").exists()


@pytest.mark.parametrize("answer", ["554 5.7.1 Relay access denied", "530 Sign in first"])
def test_a_server_that_refuses_the_site_costs_nobody_their_letter(cup, mailbox, answer):
    mailbox.answers = {"ana@example.org": answer}
    post(cup, "ana@example.org")
    mail.send_due_mail()
    assert states(cup) == ["failed"]

    mailbox.answers = {}
    assert mail_claims(cup.organizer, cup.id) == 1
    mail.send_due_mail()
    assert (states(cup), mailbox.taken) == (["sent"], ["ana@example.org"])


def test_bad_addresses_hold_up_nobody_and_each_row_tells_the_truth(cup, mailbox, time):
    mailbox.answers = {"gone@example.org": "550 No such user", "full@example.org": "452 Later"}
    mailbox.verdicts = {"spam@example.org": "554 No", "mute@example.org": None}
    unusable = [f"a@{'x' * 64}.org", "zoë@example.org"]
    post(cup, *unusable, *mailbox.answers, *mailbox.verdicts, "ok@bücher.example")
    assert {(one["mail_state"], one["mailed_at"]) for one in links(cup)} == {("waiting", None)}

    mail.send_due_mail()
    assert states(cup) == [*["refused"] * 3, "waiting", "refused", "unconfirmed", "sent"]
    keep_trying(time)
    assert mailbox.taken == ["mute@example.org", "ok@xn--bcher-kva.example"]
    assert [mailbox.asked.count(address) for address in mailbox.answers] == [1, 8]
    assert [bool(link["mailed_at"]) for link in links(cup)] == [False] * 6 + [True]
    page = browser_of(cup.organizer).get(reverse("event-claims", args=[cup.id])).text
    for words, count in {"Address refused": 4, "Could not be mailed": 1, ">Mailed<": 1}.items():
        assert page.count(words) == count
    assert mail_claims(cup.organizer, cup.id) == 1, "Only the one that failed is tried again."


@pytest.mark.slow
def test_a_server_that_takes_six_seconds_gets_the_letter_once(cup, mailbox, time, settings):
    mailbox.delay_s, settings.EMAIL_TIMEOUT = 6, 5
    post(cup, "ana@example.org")
    keep_trying(time)
    assert (mailbox.taken, states(cup)) == (["ana@example.org"], ["sent"])


def test_a_letter_that_is_never_answered_is_not_repeated(cup, mailbox, time, monkeypatch):
    monkeypatch.setattr(smtp, "ACCEPT_S", 0.1)
    mailbox.delay_s = 5
    post(cup, "ana@example.org")
    keep_trying(time)
    assert (mailbox.taken, states(cup)) == (["ana@example.org"], ["unconfirmed"])


def test_nor_is_one_whose_worker_went_down(cup, mailbox, time, monkeypatch):
    post(cup, "ana@example.org")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patch.setattr(mail, "_note", lambda *_: 1 / 0)
        mail.send_due_mail()
    keep_trying(time)
    assert (mailbox.taken, states(cup)) == (["ana@example.org"], ["unconfirmed"])


@pytest.mark.parametrize(
    ("password", "is_trusted", "state"),
    [("secret", True, "sent"), ("wrong", True, "failed"), ("secret", False, "failed")],
)
def test_starttls_and_signing_in(
    cup, time, settings, tmp_path, monkeypatch, password, is_trusted, state
):
    context, certificate = self_signed(tmp_path)
    if is_trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    settings.EMAIL_USE_TLS = True
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "cup", password

    def check(server, session, envelope, mechanism, given):
        return AuthResult(
            success=tuple(given) == (b"cup", b"secret"), handled=False, auth_data=given
        )

    guarded = {"tls_context": context, "require_starttls": True, "auth_required": True}
    with serving_mail(settings, authenticator=check, **guarded) as mailbox:
        post(cup, "ana@example.org")
        keep_trying(time)
    assert (states(cup), len(mailbox.taken)) == ([state], state == "sent")
