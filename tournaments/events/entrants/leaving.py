"""Takes entrants out of an event, whoever decided it. The caller holds the lock."""

from collections.abc import Sequence

from tournaments.events.changes import make_due
from tournaments.events.entrants.registration import fill_places
from tournaments.events.entrants.roster import Lineup, strike_off
from tournaments.events.models import Entry, Event
from tournaments.events.record import Record
from tournaments.formats.facts import Status
from tournaments.matches import rulings
from tournaments.notices.outbox import mark_seen
from tournaments.players.models import Player


def is_seeded(event: Event, entry: Entry) -> bool:
    return not (event.is_yet_to_start or entry.is_waiting)


def take_out(event: Event, teams: Sequence[Lineup], *, by: Player | None = None) -> None:
    """The seeded forfeit a match that is on and keep their results. The rest leave no trace.

    A lineup may name just the one of two partners who goes, but a seeded team leaves as one.
    `by` is whoever of the staff decided it.
    """
    unseeded = (team for team in teams if not is_seeded(event, team.entry))
    strike_off(event, [player for team in unseeded for player in team.players])
    if seeded := {team.id for team in teams if is_seeded(event, team.entry)}:
        entries = event.entries.filter(pk__in=seeded).exclude(status=Status.DISQUALIFIED)
        entries.update(status=Status.WITHDRAWN)
        forfeit(Record(event), seeded, by)
        make_due(event.pk)
    fill_places(event)


def forfeit(record: Record, entries: set[int], by: Player | None) -> None:
    """By seat, since a match that is on stays with a player who has been substituted."""
    for played in record.running_in_lock_order():
        match = played.match
        for entry in sorted(entries.intersection(played.sides)):
            side = match.rules.sides(match.seat_count, match.options)[played.sides.index(entry)]
            seats = match.seats.filter(number__in=side).order_by("number")
            players = list(seats.values_list("player", flat=True))
            for player in players:
                rulings.remove_player(match.pk, player, by=by.pk if by else None)
            mark_seen(players, path=match.get_absolute_url())
