"""Reads the operator's settings. A bad one is refused in a sentence that names it.

An empty variable counts as unset, because that is what a blank line in an env file gives.
"""

import os
import re
from collections.abc import Sequence
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit

from config.launcher.errors import LaunchError
from tournaments.language import listed


def require(*names: str) -> None:
    if missing := [name for name in names if not os.environ.get(name)]:
        unset = listed(missing)
        raise LaunchError(f"Set {unset} in the environment, or run it all with 'nectarcup up'.")


def text(name: str, default: str | None = None) -> str:
    """With no default, the setting is required."""
    if default is None:
        require(name)
    return os.environ.get(name) or default or ""


def names(name: str) -> list[str]:
    return [item.strip() for item in text(name, "").split(",") if item.strip()]


def whole_number(name: str, default: int, least: int = 0, most: int = 10**9) -> int:
    given = text(name, str(default))
    if not (re.fullmatch("[0-9]{1,18}", given) and least <= int(given) <= most):
        raise _refusal(name, f"a whole number from {least} to {most}")
    return int(given)


def positive_number(name: str, default: float) -> float:
    given = text(name, str(default))
    if not re.fullmatch(r"(?=.*[1-9])[0-9]{1,9}(\.[0-9]{1,9})?", given):
        raise _refusal(name, "a number above 0")
    return float(given)


def choice(name: str, choices: Sequence[str]) -> str:
    """The first is the default."""
    given = text(name, choices[0]).lower()
    if given not in choices:
        raise _refusal(name, " or ".join(choices))
    return given


def switch(name: str, default: bool = False) -> bool:
    given = text(name, "on" if default else "off").lower()
    if given not in {"on", "off", "true", "false", "yes", "no", "1", "0"}:
        raise _refusal(name, "on or off")
    return given in {"on", "true", "yes", "1"}


def networks(name: str) -> list[str]:
    try:
        return [str(ip_network(item)) for item in names(name)]
    except ValueError:
        raise _refusal(name, "addresses or networks, such as 10.0.0.5,10.1.0.0/16") from None


def writable_file(name: str) -> Path | None:
    if not (given := text(name, "")):
        return None
    if not os.access(Path(given).parent, os.W_OK):
        raise _refusal(name, "a file in a folder that this process may write to")
    return Path(given)


def folder_or_off(name: str) -> Path | None:
    given = text(name, "off")
    return None if given.lower() == "off" else Path(given).expanduser().absolute()


def site_address(name: str) -> str:
    """As a browser would send it for an origin."""
    given = text(name, "http://127.0.0.1:8000").lower()
    if not (re.fullmatch(r"https?://[^/\s@?#]+/?", given) and _is_url(given, needs_host=True)):
        raise _refusal(name, "an address such as https://cup.example.org")
    return given.removesuffix("/").removesuffix(":443" if given.startswith("https") else ":80")


def service_url(name: str, schemes: Sequence[str], example: str, default: str | None = None) -> str:
    """The complaint does not quote it, since it may hold a password."""
    given = text(name, default)
    if given and not (given.partition("://")[0] in schemes and _is_url(given)):
        raise LaunchError(f"{name} must be a URL such as {example}, its password percent-encoded.")
    return given


def _is_url(given: str, *, needs_host: bool = False) -> bool:
    try:
        parts = urlsplit(given)
        return "://" in given and parts.port != 0 and bool(parts.hostname or not needs_host)
    except ValueError:
        return False


def _refusal(name: str, expected: str) -> LaunchError:
    return LaunchError(f"{name} must be {expected}, not {os.environ.get(name)!r}.")
