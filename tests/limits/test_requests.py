"""How large and how deep a request may be, as a real server sees it."""

import json
import socket
from base64 import b64encode
from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest

from tests.frontend.api.program import Program, error
from tests.support.servers import PATIENCE_S
from tests.tournaments.events.cup import Cup
from tournaments.core.limits import Limits
from tournaments.entrant_lists.limits import MOST_BYTES
from tournaments.players.tokens import issue_token

GUESTS = "/api/v1/guests/"


def post(web, path, body, **headers):
    """Sends just these bytes, so an answer to a part of a body shows that no more was awaited."""
    with closing(HTTPConnection(web.host, timeout=PATIENCE_S)) as line:
        line.putrequest("POST", path)
        for name, value in {"Content_Type": "application/json", **headers}.items():
            line.putheader(name.replace("_", "-"), value)
        line.endheaders(body)
        reply = line.getresponse()
        return reply.status, reply.read().decode(), reply.headers


def chunk(data):
    return b"%x\r\n%s\r\n" % (len(data), data)


def test_a_body_is_refused_before_it_has_all_come(web):
    most = Limits.body_bytes
    largest = b'{"name": "Ana"}'.ljust(most)
    assert post(web, GUESTS, largest, Content_Length=most)[0] == 201
    for status, text, _ in (
        post(web, GUESTS, b"", Content_Length=most + 1),
        post(web, GUESTS, chunk(largest) + chunk(b" "), Transfer_Encoding="chunked"),
    ):
        assert (status, json.loads(text)["code"]) == (413, "too_large")

    status, page, headers = post(web, "/accounts/signup/", b"", Content_Length=10**12)
    assert (status, "Send at most 256.0\xa0KB" in page) == (413, True)
    assert "default-src 'self'" in headers["Content-Security-Policy"]


def test_only_an_import_may_have_megabytes(web):
    cup, size = Cup(), Limits.body_bytes + 1
    pages, api = f"{cup.url}manage/entrants/import/", f"/api/v1/events/{cup.id}/entrants/import/"
    for path in (pages, f"{pages}confirm/", api, f"{api}preview/"):
        assert post(web, path, b" " * size, Content_Length=size)[0] in (401, 403), path
        assert post(web, path, b"", Content_Length=Limits.import_bytes + 1)[0] == 413

    rows = "".join(f"P{number},{'x' * 10_000}\n" for number in range(MOST_BYTES // 10_006))
    body = json.dumps({"file": b64encode(f"Name,Notes\n{rows}".encode()).decode()}).encode()
    token = f"Bearer {issue_token(cup.organizer, scopes=['organize'])}"
    status, text, _ = post(
        web, f"{api}preview/", body, Content_Length=len(body), Authorization=token
    )
    assert (status, json.loads(text)["entered_count"]) == (200, MOST_BYTES // 10_006)


def test_headers_without_an_end_are_cut_off(web):
    assert post(web, GUESTS, b'{"name":"Ana"}', Content_Length=14, Cookie="x" * 30_000)[0] == 201
    host, port = web.host.split(":")
    with socket.create_connection((host, port), PATIENCE_S) as line:
        with suppress(ConnectionError):
            line.sendall(b"GET / HTTP/1.1\r\nCookie: " + b"x" * Limits.head_bytes)
        assert b"too long" in line.recv(1000)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("levels", "code"), [(20, "invalid"), (21, "parse_error"), (50_000, "parse_error")]
)
def test_json_may_be_nested_so_deep_and_no_deeper(levels, code):
    body = '{"name":' * levels + "1" + "}" * levels
    assert error(Program().post("guests/", body)) == (400, code)
