"""No answer that holds a secret is compressed, at any route, a new one included."""

import gzip

import pytest
from django.http import HttpResponse

from config.static_files import OWN
from frontend.compression import CompressionMiddleware
from frontend.templatetags.manage import spaced
from tests.permissions.routes import methods_of, request_of
from tests.permissions.table import ROUTES
from tests.permissions.visit import visit
from tournaments.events.models import Claim, Entry, Event

pytestmark = [pytest.mark.slow, pytest.mark.django_db]

GZIP = {"Accept-Encoding": "gzip"}


def is_compressed(cookie, path, data=None, method="get", **headers):
    response = visit(cookie, method, path, data or {}, headers=GZIP | headers).response
    return response.get("Content-Encoding") == "gzip"


@pytest.mark.parametrize("role", ["owner", "entrant"])
def test_whatever_shows_a_secret_is_sent_as_it_is(world, set_limits, role):
    set_limits(api_requests_a_minute=10**6)
    codes = list(Event.objects.values_list("join_code", flat=True))
    secrets = {*codes, *map(spaced, codes), *Claim.objects.values_list("secret", flat=True)}
    secrets |= {*Entry.objects.values_list("invitation", flat=True), world.shared["mail_key"]}
    secrets = secrets - {"", None} | {world.values("scheduled")["invitation_secret"]}
    compressed, showing = set(), set()
    for key in (key for key in ROUTES if "get" in methods_of(key)):
        request = request_of(key, "get", world.values(ROUTES[key].event))
        response = visit(world.sessions[role], *request, headers=GZIP).response
        content = b"".join(response.streaming_content) if response.streaming else response.content
        if response.get("Content-Encoding") == "gzip":
            compressed.add(key)
            content = gzip.decompress(content)
        if any(secret.encode() in content for secret in secrets):
            showing.add(key)
    assert not compressed & showing
    assert compressed >= {"home", "match", "api:match", "api:events"}
    assert role != "owner" or showing >= {
        "event-entrants",
        "event-join-screen",
        "event-claim-cards",
    }


@pytest.mark.parametrize(
    "shown", ['href="/events/e/?invitation=s3cret"', '{"invitation":"s3cret"}', "/mail/1:s3cret/"]
)
def test_a_partners_invitation_and_a_mail_key_count_as_secrets(rf, shown):
    def encoding(text):
        middleware = CompressionMiddleware(lambda _: HttpResponse(text + "words " * 200))
        return middleware(rf.get("/", headers=GZIP)).get("Content-Encoding")

    assert (encoding(""), encoding(shown)) == ("gzip", None)


def test_words_that_another_sites_link_can_choose_are_not_compressed_into_a_persons_page(world):
    cookie, guess = world.sessions["entrant"], {"q": "a guess"}
    assert is_compressed(cookie, "/events/")
    assert not is_compressed(cookie, "/events/", guess)
    assert not is_compressed(cookie, "/events/", guess, **{"Sec-Fetch-Site": "same-origin"})
    assert not is_compressed(cookie, "/a-guess/")
    assert is_compressed(cookie, "/events/", guess, **{"HX-Request": "true"})
    assert is_compressed("", "/events/", guess)


def test_the_answer_to_a_form_is_not_compressed(world):
    method, path, data = request_of("account-token-new", "post", world.values("running"))
    assert not is_compressed(world.sessions["entrant"], path, data, method)


def test_the_proxy_compresses_nothing():
    lines = (OWN.parents[1] / "deploy/Caddyfile").read_text().splitlines()
    assert not [line for line in lines if line.split()[:1] == ["encode"]]
