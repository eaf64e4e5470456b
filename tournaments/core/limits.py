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

    head_bytes: int = 64 * KB
    body_bytes: int = 256 * KB
    import_bytes: int = 7 * KB * KB  # Room for the largest list of entrants, in Base64.
    json_depth: int = 20
    api_requests_a_minute: int = 6000

    socket_message_bytes: int = 16 * KB
    socket_messages_a_second: int = 500
    sockets_a_player: int = 600
    sockets_an_address: int = 20_000
    unsent_messages: int = 1000
    stalled_seconds: int = 30

    # A hall of 300 shares one address, so the tight limits are those on one account or visitor.
    guests_a_minute: int = 3000
    # These count for five minutes.
    sign_ups_an_address: int = 1000
    sign_ins_an_address: int = 1000
    wrong_passwords_an_address: int = 600
    wrong_passwords_an_account: int = 10
    resets_an_address: int = 600
    resets_an_account: int = 3
    wrong_codes_an_address: int = 600
    wrong_codes_a_visitor: int = 10

    bot_tables_a_player: int = 50
    bot_tables_in_all: int = 1000
    bot_tables_a_minute: int = 600
    # These count for a second.
    bot_turns_a_player: int = 20
    bot_turns_unattended: int = 20
    bot_turns_in_events: int = 200

    open_matches: int = 500
    entrants_an_event: int = 10_000
    seats_a_stage: int = 300_000
    tokens_an_account: int = 20
    bots_an_account: int = 5
    events_a_day: int = 500
    ladders_a_day: int = 50
    circuits_a_day: int = 50
    organizations_a_day: int = 50
    invitations_a_day: int = 200
    invitations_to_one_person: int = 10
    announcements_a_day: int = 500
    reports_a_day: int = 10
    email_changes_a_day: int = 50
    links_mailed_a_day: int = 1000
    strangers_mailed_a_day: int = 2000
    mails_received_a_day: int = 100


def read_limits(environment: Mapping[str, str]) -> Limits:
    """A mistyped name is refused, or the operator would believe in a limit that is not there."""
    names = {PREFIX + field.name.upper(): field.name for field in fields(Limits)}
    chosen = {}
    for variable, text in environment.items():
        if not (variable.startswith(PREFIX) and text):
            continue
        if variable not in names:
            raise Refusal(
                "bad_limit", f"{variable} is no limit; docs/operating/limits.md lists them."
            )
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
