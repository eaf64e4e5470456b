"""Everyone in an event as its staff see them. Only those who are shown are read in full."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain, count

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Exists, OuterRef, Q

from tournaments.events.models import EntryPlayer, Event, Seeding
from tournaments.events.reads.excerpt import Excerpt
from tournaments.events.reads.lineups import Lineup, read_lineups
from tournaments.events.reads.name_search import NameSearch
from tournaments.events.reads.paging import LazyList
from tournaments.events.reads.seeding import seed_order, strengths
from tournaments.events.reads.view import EventView
from tournaments.formats.facts import GONE, Status
from tournaments.language import ordinal
from tournaments.players.models import Player

STATES = {
    "pending": "To approve",
    "expected": "Not checked in",
    "checked-in": "Checked in",
    "present": "Playing",
    "away": "Away",
    "withdrawn": "Withdrawn",
    "disqualified": "Disqualified",
    "waiting": "Waitlist",
}


@dataclass(frozen=True, slots=True)
class EntrantRow:
    team: Lineup
    states: tuple[str, ...]
    """Keys of `STATES`."""
    number: int | None
    """The seed, or the place on the waitlist."""
    rating: int | None

    @property
    def summary(self) -> str:
        """Such as "Seed 3 · rated 1520 · @ana"."""
        entry = self.team.entry
        if entry.is_pending:
            parts = ["Asks to join"]
        elif entry.is_waiting:
            parts = [f"Waitlist, {ordinal(self.number or 0)}"]
        else:
            parts = [STATES[state] for state in self.states if state in (Status.AWAY, *GONE)]
            seed = f"Seed {self.number}" if self.number else "Seeded by rating"
            parts.append(seed + (", by hand" if entry.hand_seed else ""))
        if self.rating is not None:
            parts.append(f"rated {self.rating}")
        return " · ".join([*parts, *dict.fromkeys(map(_kind, self.team.players))])


def _kind(player: Player) -> str:
    if player.user:
        return f"@{player.user.username}"
    if player.is_bot:
        return player.bot_label
    return "guest" if player.is_guest else "account deleted"


def row_of(event: Event, team: Lineup) -> EntrantRow:
    """For a page about them. Before the start, a seed by rating would take everyone's rating."""
    entry, rating = team.entry, strengths(event, [team.id]).get(team.id)
    if entry.is_waiting:
        number = event.entries.filter(is_waiting=True, is_pending=False, pk__lte=team.id).count()
    else:
        seeds = entry.seedings.filter(stage__number=1, replaced_by=None)
        number = seeds.values_list("seed", flat=True).first() or entry.hand_seed or 0
    status = Excerpt(event, entries=[team.id]).status_of(team)
    return EntrantRow(team, (status.value,), number, None if rating is None else round(rating))


def away_entries(view: EventView) -> list[int]:
    """Those who have missed a table or have paused, in the order of joining."""
    missed_at = view.summary.missed_at
    maybe = view.event.entries.filter(
        Q(status=Status.AWAY) | Q(pk__in=missed_at, status=Status.PRESENT)
    )
    return [
        entry
        for entry, status, back_at in maybe.order_by("pk").values_list("pk", "status", "back_at")
        if status == Status.AWAY or back_at is None or back_at < missed_at[entry]
    ]


class Registrations:
    """Those who need a decision come first, then the field by seed, then the waitlist."""

    def __init__(self, event: Event) -> None:
        self._event = event
        self._states: dict[int, tuple[str, ...]] = {}
        lists: dict[str, list[int]] = {"pending": [], "": [], "waiting": []}
        entries = event.entries.annotate(is_expected=Q(checked_in_at=None))
        alike = entries.values_list("is_pending", "is_waiting", "status", "is_expected")
        for is_pending, is_waiting, status, is_expected, ids in alike.annotate(ids=ArrayAgg("pk")):
            place = "pending" if is_pending else "waiting" if is_waiting else ""
            states: tuple[str, ...]
            if event.is_yet_to_start:
                states = (place, "expected" if is_expected else "checked-in")
            else:
                states = (place or (status if event.started_at else ""),)
            self._states |= dict.fromkeys(ids, tuple(filter(None, states)))
            lists[place] += ids
        placed = self._refine(lists[""])
        self._order = [*sorted(lists["pending"]), *placed, *sorted(lists["waiting"])]
        self._numbers = dict(zip(placed, count(1))) | dict(zip(sorted(lists["waiting"]), count(1)))
        self.counts = Counter(chain.from_iterable(self._states.values()))
        self.total = len(self._order)
        self.holding_place = len(placed) - sum(self.counts[state] for state in GONE)

    def _refine(self, placed: list[int]) -> list[int]:
        """Mends the states that an entry's own row does not tell, and gives the order of seeds."""
        event, members = self._event, EntryPlayer.objects.filter(event=self._event)
        if event.is_yet_to_start:
            people = Exists(members.filter(entry=OuterRef("pk"), player__bot_level=""))
            for entry in event.entries.exclude(people).values_list("pk", flat=True):
                self._states[entry] = self._states[entry][:-1]
        if not event.started_at:
            return seed_order(event)
        self._states |= dict.fromkeys(away_entries(EventView(event)), (Status.AWAY.value,))
        deleted = members.exclude(player__deleted_at=None).exclude(
            entry__status=Status.DISQUALIFIED
        )
        self._states |= dict.fromkeys(
            deleted.values_list("entry", flat=True), (Status.WITHDRAWN.value,)
        )
        seedings = Seeding.objects.filter(stage__event=event, stage__number=1, replaced_by=None)
        seeded = seedings.aggregate(ids=ArrayAgg("entry", order_by="seed", default=[]))["ids"]
        return list(dict.fromkeys([*seeded, *sorted(placed)]))

    def rows(self, state: str = "", search: NameSearch | None = None) -> LazyList[EntrantRow]:
        ids = [one for one in self._order if state in self._states[one]] if state else self._order
        if search:
            found = set(search.entries_in(self._event))
            ids = [one for one in ids if one in found]
        return LazyList(ids, self.read)

    def read(self, ids: list[int]) -> list[EntrantRow]:
        teams, ratings = read_lineups(self._event, ids), strengths(self._event, ids)
        return [
            EntrantRow(
                teams[one],
                self._states[one],
                self._numbers.get(one),
                round(ratings[one]) if one in ratings else None,
            )
            for one in ids
            if one in teams and one in self._states
        ]

    @property
    def filters(self) -> list[tuple[str, str, int]]:
        """Each state with its label and count."""
        event = self._event
        offered = {"expected", "checked-in"} if event.is_yet_to_start else {"away", "withdrawn"}
        if event.needs_approval:
            offered.add("pending")
        if event.max_entrants:
            offered.add("waiting")
        return [
            (state, label, self.counts[state])
            for state, label in STATES.items()
            if state in offered or self.counts[state]
        ]
