"""Everyone in an event as its staff see them, with the same few queries for any number."""

from collections import Counter
from dataclasses import dataclass

from tournaments.events.models import Event
from tournaments.events.reads.lineups import Lineup, read_everyone
from tournaments.events.reads.record import Record
from tournaments.events.reads.seeding import in_seed_order, strengths
from tournaments.formats.facts import GONE, Status
from tournaments.formats.wording import ordinal
from tournaments.players.models import Player
from tournaments.players.names import unaccented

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
class Row:
    team: Lineup
    states: tuple[str, ...]
    """Keys of `STATES`."""
    number: int | None
    """The seed, or the place on the waitlist."""
    rating: int | None

    @property
    def holds_place(self) -> bool:
        return not self.team.entry.is_waiting and not set(self.states).intersection(GONE)

    @property
    def plain_name(self) -> str:
        """For the tab's search, so that "lukasz" finds Łukasz."""
        return unaccented(self.team.name)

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
            parts.append(f"Seed {self.number}{', by hand' if entry.hand_seed else ''}")
        if self.rating is not None:
            parts.append(f"rated {self.rating}")
        return " · ".join([*parts, *dict.fromkeys(map(_kind, self.team.players))])


def _kind(player: Player) -> str:
    if player.user:
        return f"@{player.user.username}"
    if player.is_bot:
        return player.bot_label
    return "guest" if player.is_guest else "account deleted"


def read_rows(event: Event) -> list[Row]:
    """Those who need a decision come first, then the field by seed, then the waitlist."""
    record = Record(event) if event.started_at else None
    everyone = read_everyone(event)
    ratings = strengths(event, everyone)
    placed = [team for team in everyone if not team.entry.is_waiting]
    pending = [team for team in everyone if team.entry.is_pending]
    waiting = [team for team in everyone if team.entry.is_waiting and not team.entry.is_pending]
    if record:
        seeds = {one.entry_id: one.seed for one in record.seedings(record.stages[0])}
        placed.sort(key=lambda team: seeds.get(team.id, len(everyone)))
    else:
        placed = in_seed_order(placed, ratings)

    def row(team: Lineup, number: int | None, *states: str) -> Row:
        if event.is_yet_to_start and team.people:
            states += ("checked-in" if team.is_checked_in else "expected",)
        elif record and not states:
            states = (record.status_of(team).value,)
        return Row(team, states, number, round(ratings[team.id]) if team.id in ratings else None)

    return [
        *(row(team, None, "pending") for team in pending),
        *(row(team, seed) for seed, team in enumerate(placed, start=1)),
        *(row(team, place, "waiting") for place, team in enumerate(waiting, start=1)),
    ]


def filters_for(event: Event, rows: list[Row]) -> list[tuple[str, str, int]]:
    """Each state with its label and count."""
    counts = Counter(state for row in rows for state in row.states)
    offered = {"expected", "checked-in"} if event.is_yet_to_start else {"away", "withdrawn"}
    if event.needs_approval:
        offered.add("pending")
    if event.max_entrants:
        offered.add("waiting")
    return [
        (state, label, counts[state])
        for state, label in STATES.items()
        if state in offered or counts[state]
    ]
