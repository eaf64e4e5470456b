"""What a process needs in its environment to load the settings of a data folder's site."""

import os
import re

from config.launcher.errors import LaunchError
from config.launcher.services import Services

SITE_SETTINGS = {
    "NECTARCUP_SITE_URL": (r"https?://[^/\s]+/?", "an address such as https://cup.example.org"),
    "NECTARCUP_CLOCK_RATE": (r"(?=.*[1-9])\d+(\.\d+)?", "a number above 0"),
}
"""Management commands take these from the last `up`, so that their links and matches agree."""


def given_site_settings() -> dict[str, str]:
    given = {name: os.environ[name] for name in SITE_SETTINGS if name in os.environ}
    for name, value in given.items():
        pattern, expected = SITE_SETTINGS[name]
        if not re.fullmatch(pattern, value):
            raise LaunchError(f"{name} must be {expected}, not {value!r}.")
    return given


def site_environment(services: Services) -> dict[str, str]:
    """The operator's own variables stand."""
    folder = services.folder
    return {
        **os.environ,
        **folder.recall("site"),
        **given_site_settings(),
        **services.urls,
        "NECTARCUP_SECRET_KEY": os.environ.get("NECTARCUP_SECRET_KEY") or folder.secret_key(),
    }
