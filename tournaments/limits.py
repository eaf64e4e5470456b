"""Every limit that an operator can change. Code reads them as `settings.LIMITS`."""

import ipaddress
import sys
from collections.abc import Mapping
from dataclasses import dataclass, fields

from games.refusal import Refusal

PREFIX = "NECTARCUP_LIMIT_"
LIFTED = sys.maxsize
KB = 1024


@dataclass(frozen=True)
class Limits:
    """`NECTARCUP_LIMIT_JSON_DEPTH` sets `json_depth`, and so on. 0 lifts a limit."""

    json_depth: int = 20
    api_requests_a_minute: int = 6000

    socket_message_bytes: int = 16 * KB
    socket_messages_a_second: int = 500
    sockets_a_player: int = 600
    sockets_an_address: int = 20_000
    unsent_messages: int = 1000
    stalled_seconds: int = 30


def read_limits(environment: Mapping[str, str]) -> Limits:
    """A mistyped name is refused, or the operator would believe in a limit that is not there."""
    names = {PREFIX + field.name.upper(): field.name for field in fields(Limits)}
    chosen = {}
    for variable, text in environment.items():
        if not (variable.startswith(PREFIX) and text):
            continue
        if variable not in names:
            raise Refusal("bad_limit", f"{variable} is no limit; docs/limits.md lists them.")
        if not (text.isdecimal() and len(text) < len(str(LIFTED))):
            raise Refusal("bad_limit", f"Set {variable} to a whole number, or to 0 to lift it.")
        chosen[names[variable]] = int(text) or LIFTED
    return Limits(**chosen)


def network_of(address: str) -> str:
    """What counts as one address. Whoever has one IPv6 address has the 2**64 around it."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def is_deeper_than(levels: int, value: object) -> bool:
    """For decoded JSON, in which `{}` has one level."""
    layer = [value]
    for _ in range(levels + 1):
        nests = [one for one in layer if isinstance(one, dict | list)]
        if not nests:
            return False
        layer = [
            one for nest in nests for one in (nest.values() if isinstance(nest, dict) else nest)
        ]
    return True
