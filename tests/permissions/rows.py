"""The roles, and what a row of `table.py` says."""

from dataclasses import dataclass, field

ANONYMOUS = frozenset({"anonymous"})
GUEST = frozenset({"guest"})
ENTRANT = frozenset({"entrant"})
"""In every event of the world, and the host of its casual tables."""
INVITEE = frozenset({"stranger"})
"""An account with no role. The world's invitation by name is theirs, and not yet accepted."""
INVITED = frozenset({"member"})
"""Asked to play in the scheduled event and on the ladder, and yet to answer."""
RIVAL = frozenset({"rival"})
"""The owner of another organization."""
OPERATOR = frozenset({"operator"})
"""A superuser, which gives the administration and moderation, and no right in any event."""
OWNER = frozenset({"owner"})
ORGANIZERS = OWNER | {"organizer"}
STAFF = ORGANIZERS | {"referee"}
MEMBERS = STAFF | {"member"}
ACCOUNTS = MEMBERS | ENTRANT | INVITEE | RIVAL | OPERATOR
PLAYERS = ACCOUNTS | GUEST
EVERYONE = PLAYERS | ANONYMOUS
NOBODY = frozenset()


@dataclass(frozen=True)
class Row:
    get: frozenset | None = None
    """None if the route does not take the method. So are the other methods."""
    post: frozenset | None = None
    put: frozenset | None = None
    patch: frozenset | None = None
    delete: frozenset | None = None
    event: str = "running"
    """Which of the world's events it is tried on."""
    data: dict = field(default_factory=dict)
    """The body. Here, in `query` and in `at`, "{entry_id}" stands for that value."""
    query: dict = field(default_factory=dict)
    at: dict = field(default_factory=dict)
    """Arguments that differ from the world's values."""


def filled(template, values):
    if isinstance(template, dict):
        return {key: filled(inner, values) for key, inner in template.items()}
    if isinstance(template, list):
        return [filled(inner, values) for inner in template]
    return template.format_map(values) if isinstance(template, str) else template


def page(who, **how):
    return Row(get=who, **how)


def button(who, **how):
    return Row(post=who, **how)


def form(who, **how):
    return Row(get=who, post=who, **how)


OPEN_TABLE = {"match_id": "{open_match}"}
TO_INVITED = {"player_id": "{invited_id}"}
WHY = {"reason": "For a test"}
AN_EVENT = {"public_key": "{event_id}"}
ENDED_TABLE = {"match_id": "{ended_match}"}
