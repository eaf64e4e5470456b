"""Serves static files straight from the packages, so that there is nothing to build or collect.

ES modules import each other by plain relative names, which rules out a hash in each file's name.
One fingerprint of them all goes in the folder's name instead, and browsers keep them for good.
"""

import asyncio
import gzip
import hashlib
import re
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI
from servestatic.utils import parse_accept_encoding

OWN = Path(__file__).parents[1] / "frontend" / "static"
PLAIN_URL = "/static/"

_TEXT = (".css", ".js", ".svg")
_IMPORTED_SHEET = re.compile(r'^@import url\("([\w.-]+)"\);', re.MULTILINE)
_FOR_READERS = re.compile(r"^\s*(/\*(?s:.*?)\*/|//.*)\n?|^\s+", re.MULTILINE)
"""Indentation, and comments that begin a line. Nothing inside a line of code is touched."""
_KEPT = ("Content-Type", "Cache-Control")
_GZIPPED = ((b"Content-Encoding", b"gzip"), (b"Vary", b"Accept-Encoding"))


def fingerprinted_url() -> str:
    digest = hashlib.sha256()
    for path in sorted(OWN.rglob("*.*")):
        digest.update(path.read_bytes())
    return f"{PLAIN_URL}{digest.hexdigest()[:10]}/"


def shortened(path: Path) -> str:
    """One of our scripts or style sheets as a browser needs it, with the sheets that it imports."""
    text = _FOR_READERS.sub("", path.read_text(encoding="utf-8"))
    return _IMPORTED_SHEET.sub(lambda found: shortened(path.with_name(found[1])), text)


def _compressed(path: Path) -> bytes:
    """By gzip, since browsers take no brotli over the plain HTTP of a hall's own network."""
    is_ours = path.is_relative_to(OWN) and path.suffix != ".svg"
    return gzip.compress(shortened(path).encode() if is_ours else path.read_bytes(), mtime=0)


def _takes_gzip(scope: dict[str, Any]) -> bool:
    accepted = dict(scope["headers"]).get(b"accept-encoding", b"")
    return "gzip" in parse_accept_encoding(accepted.decode("latin-1"))


def with_static_files(application: Any) -> Any:
    """In front of Django, whose handling of a request costs more than sending a small file."""

    def is_fingerprinted(path: str, url: str) -> bool:
        return url.startswith(settings.STATIC_URL) and Path(path).is_relative_to(OWN)

    server = ServeStaticASGI(application, max_age=3600, immutable_file_test=is_fingerprinted)
    for storage in finders.AppDirectoriesFinder().storages.values():
        for prefix in (PLAIN_URL, settings.STATIC_URL):
            server.add_files(storage.location, prefix)
    bodies: dict[str, asyncio.Future[bytes]] = {}

    async def serve(scope: dict[str, Any], receive: Any, send: Any) -> None:
        """ServeStatic only finds compressed files on disk, so these are made once and kept."""
        file = scope["path"].endswith(_TEXT) and server.files.get(scope["path"])
        if not (file and scope["method"] == "GET" and _takes_gzip(scope)):
            await server(scope, receive, send)
            return
        path, plain = file.get_path_and_headers({})
        if path not in bodies:
            bodies[path] = asyncio.create_task(asyncio.to_thread(_compressed, Path(path)))
        body = await asyncio.shield(bodies[path])
        headers = [(name.encode(), value.encode()) for name, value in plain if name in _KEPT]
        headers += [*_GZIPPED, (b"Content-Length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    return serve
