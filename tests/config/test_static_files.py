import asyncio
import gzip
import re

import pytest
from django.conf import settings

from config.static_files import OWN, shortened, with_static_files


@pytest.fixture(scope="module")
def get():
    application = with_static_files(None)

    def fetch(name, encodings=""):
        sent = []

        async def send(message):
            sent.append(message)

        scope = {"type": "http", "method": "GET", "path": settings.STATIC_URL + name}
        scope |= {"query_string": b"", "headers": [(b"accept-encoding", encodings.encode())]}
        asyncio.run(application(scope, None, send))
        headers = {name.decode().lower(): value.decode() for name, value in sent[0]["headers"]}
        return headers, b"".join(message["body"] for message in sent[1:])

    return fetch


def test_a_script_is_sent_short_and_compressed_and_is_kept_for_good(get):
    headers, body = get("js/dom.js", "gzip, deflate")
    assert gzip.decompress(body).startswith(b"export function set(element, attributes) {\nfor (")
    assert (headers["content-encoding"], headers["vary"]) == ("gzip", "Accept-Encoding")
    assert int(headers["content-length"]) == len(body)
    assert "javascript" in headers["content-type"]
    assert "immutable" in headers["cache-control"]
    assert get("js/dom.js", "gzip") == (headers, body)


@pytest.mark.parametrize("encodings", ["", "br", "gzip;q=0"])
def test_a_client_that_takes_no_gzip_gets_the_file_itself(get, encodings):
    headers, body = get("js/dom.js", encodings)
    assert body == (OWN / "js/dom.js").read_bytes()
    assert "content-encoding" not in headers


def test_a_drawing_and_a_librarys_script_are_only_compressed(get):
    for name in ("img/icons.svg", "admin/js/core.js"):
        assert gzip.decompress(get(name, "gzip")[1]) == get(name)[1]


def test_every_imported_sheet_is_put_in_place():
    assert shortened(OWN / "css/forms.css") in shortened(OWN / "css/base.css")
    assert not [path for path in OWN.rglob("*.css") if "@import" in shortened(path)]


def test_no_script_has_text_of_several_lines_that_shortening_would_change():
    for path in OWN.rglob("*.js"):
        for line in shortened(path).splitlines():
            assert line.count("`") % 2 == 0, f"{path}: {line}"
            assert not re.match(r"\*[ /]", line), f"{path} has half a comment left: {line}"
