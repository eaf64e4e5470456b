"""Serves static files straight from the packages, so that there is nothing to build or collect.

ES modules import each other by plain relative names, which rules out a hash in each file's name.
One fingerprint of them all goes in the folder's name instead, and browsers keep them for good.
"""

import hashlib
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI

OWN = Path(__file__).parents[1] / "frontend" / "static"
PLAIN_URL = "/static/"


def fingerprinted_url() -> str:
    digest = hashlib.sha256()
    for path in sorted(OWN.rglob("*.*")):
        digest.update(path.read_bytes())
    return f"{PLAIN_URL}{digest.hexdigest()[:10]}/"


def with_static_files(application: Any) -> ServeStaticASGI:
    """In front of Django, whose handling of a request costs more than sending a small file."""

    def is_fingerprinted(path: str, url: str) -> bool:
        return url.startswith(settings.STATIC_URL) and Path(path).is_relative_to(OWN)

    server = ServeStaticASGI(application, max_age=3600, immutable_file_test=is_fingerprinted)
    for storage in finders.AppDirectoriesFinder().storages.values():
        for prefix in (PLAIN_URL, settings.STATIC_URL):
            server.add_files(storage.location, prefix)
    return server
