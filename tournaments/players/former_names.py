"""The names that a player no longer has, kept so that they can be taken out of typed text.

Triggers note each change of a player's name, a username or a name in an event, whatever made it.
"""

from collections.abc import Iterable
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.db import transaction

from tournaments.core import clock
from tournaments.core.nudges import nudge
from tournaments.players.models import FormerName, Player, Renaming, User

RENAMING_TASK = "events.settle_renaming"
AT_ONCE = 40
PACE = timedelta(milliseconds=500)


def paced(number: int) -> timedelta:
    """How long the erasure of one of many people waits, so that no draw waits behind them all."""
    return PACE * max(0, number + 1 - AT_ONCE)


def remember(player: Player, names: Iterable[str], event_id: str = "") -> None:
    rows = (FormerName(player=player, name=name, event=event_id) for name in names if name.strip())
    FormerName.objects.bulk_create(rows, ignore_conflicts=True)


def names_now(player: Player) -> list[str]:
    """Outside events, as they are stored: the object may carry a name in an event."""
    stored = Player.objects.select_related("user").get(pk=player.pk)
    user = stored.user or User()
    return [stored.name, stored.withheld_name, user.username, user.get_full_name()]


def addresses_now(player: Player) -> dict[str, bool]:
    """Each with whether it is confirmed."""
    typed = User.objects.filter(player=player).exclude(email="").values_list("email", flat=True)
    added = EmailAddress.objects.filter(user__player=player).values_list("email", "verified")
    return {address.lower(): False for address in typed} | {
        address.lower(): is_confirmed for address, is_confirmed in added
    }


@transaction.atomic
def replace_former_names(
    player: Player, name: str, event_id: str = "", *, wait: timedelta = timedelta()
) -> None:
    """Has a worker put `name` wherever one was typed: in one event, or wherever they have been.

    Call it in the transaction that renames them.
    """
    renaming = Renaming.objects.create(
        player=player, name=name, event=event_id, due_at=clock.now() + wait
    )
    if not wait:
        nudge(RENAMING_TASK, renaming.pk)
