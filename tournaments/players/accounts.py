"""What people do to their own identity, with or without an account."""

from collections.abc import Callable, Iterable, Sequence

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction

from tournaments.core import clock
from tournaments.core.nudges import nudge
from tournaments.players.administrators import require_another_administrator
from tournaments.players.chosen_names import choose_name, require_unused
from tournaments.players.former_names import AT_ONCE, addresses_now, names_now, paced, remember
from tournaments.players.models import Departure, Player, User
from tournaments.players.names import ANONYMOUS_NAME, RETIRED_NAME
from tournaments.players.tokens import withdraw_tokens

DEPARTURE_TASK = "events.settle_departure"


@transaction.atomic
def rename_player(player: Player, name: str) -> None:
    # A request that was under way during the deletion must not bring a name back.
    present = Player.objects.select_for_update(no_key=True).filter(pk=player.pk, deleted_at=None)
    stored = present.first()
    if stored is None or name == stored.name:
        return  # A name from before today's rules can be kept.
    stored.name = choose_name(name)
    if not stored.is_guest:
        require_unused(stored.name, besides=stored)
    stored.save(update_fields=["name"])
    player.name = stored.name


@transaction.atomic
def delete_player(player: Player) -> None:
    """The account, its bots and every way to act as the player go. The history stays."""
    now = clock.now()
    present = Player.objects.filter(pk=player.pk, deleted_at=None)
    name = RETIRED_NAME if player.is_bot_account else ANONYMOUS_NAME
    if not present.select_for_update(no_key=True).exists():
        return
    require_another_administrator(player.user_id)
    remember(player, names_now(player))
    present.update(name=name, withheld_name="", name_keys=[], deleted_at=now)
    player.refresh_from_db()
    withdraw_tokens(player.tokens.all())
    for other in (*player.bots.order_by("pk"), *player.earlier_guests.order_by("pk")):
        delete_player(other)
    departure = Departure.objects.create(
        player=player, account_id=player.user_id, addresses=addresses_now(player), due_at=now
    )
    User.objects.filter(player=player).delete()
    nudge(DEPARTURE_TASK, departure.pk)


@transaction.atomic
def delete_placeholders(players: Sequence[Player]) -> None:
    """The same in a few queries, for guests whom no browser or program has ever been."""
    now = clock.now()
    present = Player.objects.filter(pk__in=[one.pk for one in players], deleted_at=None)
    keys = list(present.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    present.update(name=ANONYMOUS_NAME, withheld_name="")  # A trigger notes these for erasure.
    present.update(deleted_at=now)
    departures = Departure.objects.bulk_create(
        Departure(player_id=key, due_at=now + paced(number)) for number, key in enumerate(keys)
    )
    for departure in departures[:AT_ONCE]:
        nudge(DEPARTURE_TASK, departure.pk)


def settle_departure(departure_id: int, listeners: Iterable[Callable[[Player], None]]) -> None:
    """Each listener gives up what the player held in its layer, and must be safe to repeat."""
    departure = Departure.objects.select_related("player").filter(pk=departure_id).first()
    if departure is None:
        return
    for listener in listeners:
        listener(departure.player)
    if departure.account_id:
        delete_sessions(departure.account_id)
    departure.delete()


def delete_sessions(account_id: int) -> None:
    """They already sign nobody in. Finding them means reading all, so a worker does it."""
    theirs = [
        session.pk
        for session in Session.objects.iterator()
        if session.get_decoded().get(SESSION_KEY) == str(account_id)
    ]
    Session.objects.filter(pk__in=theirs).delete()
