"""Names within an event, where no two may look alike. Whoever gives one holds the event's lock.

A name is fixed on entering, so nobody becomes another's double by renaming their account.
One that an organizer gave, or a guest typed for an event that is not public, is never copied to
the player, who is seen outside the event.
"""

from collections.abc import Iterable
from contextlib import suppress

from django.db.models import QuerySet

from games.refusal import Refusal
from tournaments.events.models import EntryPlayer, Event
from tournaments.matches.models import Seat
from tournaments.messages import Person
from tournaments.notices.names import names_of
from tournaments.players.accounts import rename_player
from tournaments.players.barred_names import require_not_barred
from tournaments.players.guests import is_nameless
from tournaments.players.lookalikes import NameSet, key_numbers, same_name
from tournaments.players.models import Player
from tournaments.players.names import ANONYMOUS_NAME, clean_name

_IF_ENTERED = (
    "If that is you, open your card, or ask the organizer for a personal link. "
    "If it is someone else, add an initial or a surname."
)


def name_they_know(player: Player) -> str:
    """Only to be shown to the player. A guest who has chosen no name knows their latest entry's."""
    if not is_nameless(player):
        return player.name
    return _latest_name(player)


def usual_name(event: Event, player: Player) -> str:
    """For someone who types none. In a series by invitation, a guest keeps last time's."""
    is_private_series = event.recurrence_id and event.visibility == Event.Visibility.INVITED
    if not (is_private_series and is_nameless(player)):
        return player.name
    return _latest_name(player, event__recurrence=event.recurrence_id)


def _latest_name(guest: Player, **conditions: object) -> str:
    latest = EntryPlayer.objects.filter(player=guest, **conditions).order_by("-pk")
    names = latest.exclude(name__in=["", erased_name(guest)]).values_list("name", flat=True)
    return names.first() or guest.name


def erased_name(guest: Player) -> str:
    return f"{ANONYMOUS_NAME} ({guest.pk})"


def show_as_entered(event_id: str, players: Iterable[Player | None]) -> None:
    """Gives the guests among them their names in the event."""
    guests = [player for player in players if player and player.is_guest]
    known = names_of(Person(guest.pk, event_id) for guest in guests)
    for guest in guests:
        guest.shown_as(known.get(Person(guest.pk, event_id)))


def keep_if_public(event: Event, guest: Player, typed: str | None) -> None:
    """A guest who gives a name in front of everyone goes by it outside the event too."""
    if typed and event.is_public and guest.is_guest and typed != guest.name:
        with suppress(Refusal):  # A Daisy can enter as Daisy, though a house bot has that name.
            rename_player(guest, typed)


class TakenNames(NameSet):
    """Of an event's names it reads only those that are like the ones asked about."""

    def __init__(self, members: QuerySet[EntryPlayer]) -> None:
        super().__init__()
        self._members = members
        self._asked: set[str] = set()

    def read_like(self, *names: str) -> None:
        if unread := set(names) - self._asked:
            self._asked |= unread
            alike = self._members.filter(name_keys__overlap=key_numbers(*unread))
            for name in alike.values_list("name", flat=True):
                self.add(name)

    def find(self, name: str) -> str | None:
        self.read_like(name)
        return super().find(name)


def taken_names(event: Event, besides: Player | None = None) -> TakenNames:
    """With those who have no place yet."""
    return TakenNames(EntryPlayer.objects.filter(event=event).exclude(player=besides))


def member_called(event: Event, typed: str, **conditions: object) -> EntryPlayer | None:
    alike = EntryPlayer.objects.filter(event=event, name_keys__overlap=key_numbers(typed))
    return next((one for one in alike.filter(**conditions) if same_name(typed, one.name)), None)


def entrant_called(event: Event, typed: str) -> int:
    """The id of the player with this name in the event. It is for the event's staff only."""
    if not (member := member_called(event, typed)):
        raise Refusal("unknown_entrant", "Nobody in this event has that name. Check the list.")
    return member.player_id


def rename(event: Event, player_id: int, name: str) -> None:
    """In the event, and at the tables where they have sat."""
    EntryPlayer.objects.filter(event=event, player=player_id).update(name=name)
    seats = Seat.objects.filter(match__at_table__table__round__stage__event=event)
    seats.filter(player=player_id).update(alias=name)


def require_free(
    event: Event, given: str, besides: Player | None = None, *, is_own: bool = False
) -> str:
    """For a name that someone has typed, and so can change.

    One who types their own may be entered already, as a guest whom this browser has forgotten.
    """
    name = clean_name(given)
    require_not_barred(name)
    if name in taken_names(event, besides):
        advice = _IF_ENTERED if is_own else "Add an initial or a surname."
        raise Refusal("name_taken", f"Someone in this event is already called {name}. {advice}")
    return name
