"""What every message from a client has in common: one JSON object, perhaps with an `id`."""

from typing import Any

import msgspec

from games.refusal import Refusal
from tournaments.core.limits import is_deeper_than

ID_LENGTH = 100
SEND_AT_ONCE = "nectarcup.send_at_once"
"""An ASGI extension. Its `send(text)` needs no task, and says False if it would have to wait."""
PINGS = "nectarcup.pings"
"""Another. Its `ping()` sends the protocol's own ping, which every client answers unasked, and its
`heard_s()` says when anything last arrived, on the monotonic clock."""

_decode_object = msgspec.json.Decoder(dict[str, Any]).decode


def malformed(message: str) -> Refusal:
    return Refusal("malformed", message)


def decode(text: str, most_levels: int) -> dict[str, Any]:
    try:
        message = _decode_object(text)
    except (msgspec.MsgspecError, RecursionError):
        raise malformed("Send each message as one JSON object, in a text frame.") from None
    # Counting brackets spares an ordinary move the walk.
    if text.count("{") + text.count("[") > most_levels and is_deeper_than(most_levels, message):
        raise malformed(f"Nest JSON at most {most_levels} levels deep.")
    return message


def id_of(message: object) -> str | None:
    """The id to put in the reply, if the message has a sound one."""
    given = message.get("id") if isinstance(message, dict) else None
    sound = isinstance(given, str) and 0 < len(given) <= ID_LENGTH and given.isprintable()
    return given if sound else None
