"""The short code that leads to an event, and that invites to one by invitation."""

import re

from django.db.models import Count

from tournaments.events.models import Event
from tournaments.events.models.events import JOIN_CODE_LENGTH, new_join_code
from tournaments.events.staff_actions import organizer_action
from tournaments.organizations import audit
from tournaments.players.models import Player

_MISTAKEN_FOR_I = str.maketrans("1l", "ii")


def read_code(typed: str) -> str:
    """The code as it is stored, whatever its case and spacing. Empty if it cannot be one."""
    code = re.sub(r"[\W_]", "", typed).lower().translate(_MISTAKEN_FOR_I)
    return code if len(code) == JOIN_CODE_LENGTH and code.isascii() else ""


def invites_partner(event: Event, invitation: str) -> bool:
    """An entrant's link for a partner is an invitation to the event too, while they have none."""
    if not (invitation.isalnum() and event.is_scheduled) or event.is_hidden:
        return False
    entries = event.entries.filter(invitation=invitation).annotate(size=Count("members"))
    return entries.filter(size__lt=event.team_size).exists()


@organizer_action
def replace_join_code(actor: Player, event: Event) -> None:
    """Makes a new code. Those who have joined stay.

    The old code and its links stop working.
    """
    while Event.objects.filter(join_code=event.join_code).exists():
        event.join_code = new_join_code()
    event.save(update_fields=["join_code"])
    audit.record(actor, event, "join-code-replaced", "Replaced the join code.")
