"""The tables of the control room: how each stands, and which need someone."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum

from django.contrib.postgres.aggregates import ArrayAgg
from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import Case, Exists, F, OuterRef, Q, When

from tournaments.core import clock
from tournaments.events.models import Pause, ScoreReport, Table, TableMatch
from tournaments.events.reads.excerpt import Excerpt
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.name_search import NameSearch
from tournaments.events.reads.outline import Outline
from tournaments.events.reads.paging import LazyList
from tournaments.events.reads.scoresheets import sheet_of
from tournaments.events.reads.tables import placings_in, running_matches, tables_of
from tournaments.language import counted, ordinal
from tournaments.matches.presence import offline_seats
from tournaments.matches.referee.outcome import Source
from tournaments.matches.referee.state import Pause as Why
from tournaments.matches.referee.state import SeatState, SeatStatus, State, Status
from tournaments.matches.stakes import LONGEST_WAIT_MS
from tournaments.matches.summaries import MatchSummary, summarize
from tournaments.notices.words import spell

_GONE = {
    SeatStatus.EXPECTED: ("has not come", "bad"),
    SeatStatus.ABSENT: ("did not come", ""),
    SeatStatus.LEFT: ("left", ""),
    SeatStatus.AWAY: ("away", "bad"),
}


class Need(IntEnum):
    """The most pressing comes first."""

    CALL = 1
    DISPUTE = 2
    PAUSED = 3
    LATECOMER = 4
    LOST_PLAYER = 5
    NONE = 6
    ENDED = 7


@dataclass(frozen=True, slots=True)
class Sitter:
    entry: int
    name: str
    word: str = ""
    tone: str = ""
    score: int | None = None


@dataclass(frozen=True, slots=True)
class TableRow:
    table: Table
    played: TableMatch | None
    status: str
    sitters: list[Sitter]
    need: Need = Need.ENDED
    progress: str = ""
    pause: Pause | None = None
    awaits_latecomers: bool = False
    report: ScoreReport | None = None

    @property
    def is_live(self) -> bool:
        """Its match has not ended. It may not have begun either."""
        return self.need is not Need.ENDED

    @property
    def needs_attention(self) -> bool:
        return self.need < Need.NONE

    @property
    def is_disputed(self) -> bool:
        return self.report is not None and self.report.is_disputed

    @property
    def has_call(self) -> bool:
        return self.need is Need.CALL


class ControlRoom:
    """Every match that is on and the rest of the latest round, the most pressing first.

    PostgreSQL puts them in order by what it can see. Only those that are shown have their logs
    read, which also tells who has stopped playing without losing their connection.
    """

    def __init__(self, outline: Outline) -> None:
        self._event = event = outline.event
        self._called = set(event.calls.filter(closed_at=None).values_list("match", flat=True))
        self._needs: dict[int, Need] = {}
        self._late: set[int] = set()
        running = running_matches(event).annotate(need=self._need()).order_by("need")
        in_groups = running.values_list("need", "match__status").annotate(ids=ArrayAgg("table"))
        for need, status, tables in in_groups:
            self._needs |= dict.fromkeys(tables, Need(need))
            if status == Status.WAITING and not event.is_over_the_board:
                self._late.update(tables)
        self.live = sorted(self._needs)
        self.round = None
        if outline.current.format.has_rounds:
            drawn = tables_of(outline.current).filter(round=OuterRef("pk"))
            rounds = outline.current.rounds.filter(Exists(drawn)).order_by("number")
            self.round = rounds.annotate(ids=ArraySubquery(drawn.values("pk"))).last()
            self._needs = (
                dict.fromkeys(self.round.ids if self.round else (), Need.ENDED) | self._needs
            )

    @property
    def needing_attention(self) -> int:
        return sum(need < Need.NONE for need in self._needs.values())

    @property
    def awaiting_latecomers(self) -> int:
        return len(self._late)

    def rows(self, search: NameSearch) -> LazyList[TableRow]:
        ids: Iterable[int] = self._needs
        if search:
            found = search.among_tables(self._event, Table.objects.filter(pk__in=self._needs))
            ids = found.values_list("pk", flat=True)
        return LazyList(sorted(sorted(ids), key=self._needs.__getitem__), self._read)

    def _need(self) -> Case:
        match = OuterRef("match")
        tests: dict[Need, Q | Exists] = {Need.CALL: Q(match__in=self._called - {None})}
        if self._event.is_over_the_board:
            report = ScoreReport.objects.filter(table_match=OuterRef("pk"))
            tests |= {
                Need.DISPUTE: Exists(report.exclude(disputers__contained_by=F("agreed"))),
                Need.LATECOMER: Exists(report.exclude(forfeits=[])),
            }
        else:
            tests |= {
                Need.PAUSED: Exists(self._event.pauses.filter(match=match, ended_at=None)),
                Need.LATECOMER: Q(match__status=Status.WAITING),
                Need.LOST_PLAYER: Exists(offline_seats().filter(match=match)),
            }
        return Case(
            *(When(test, then=int(need)) for need, test in tests.items()), default=int(Need.NONE)
        )

    def _read(self, ids: list[int]) -> list[TableRow]:
        excerpt, is_online = Excerpt(self._event, tables=ids), not self._event.is_over_the_board
        running = {one.table_id: one for one in excerpt.running() if one.table_id in ids}
        matches = [played.match for played in running.values()]
        summaries = summarize(matches) if is_online else {}
        on_hold = self._event.pauses.filter(match__in=matches if is_online else (), ended_at=None)
        pauses = {pause.match_id: pause for pause in on_hold}
        reported = ScoreReport.objects.filter(table_match__in=() if is_online else running.values())
        reports = {report.table_match_id: report for report in reported}
        rows = []
        for table in (one for drawn in excerpt.tables.values() for one in drawn if one.pk in ids):
            if (played := running.get(table.pk)) is None:
                row = _ended(excerpt, table)
            elif is_online:
                row = _online(
                    excerpt, played, summaries[played.match_id], pauses.get(played.match_id)
                )
            else:
                row = _over_the_board(excerpt, played, reports.get(played.pk))
            is_called = played and played.match_id in self._called
            rows.append(replace(row, need=Need.CALL) if is_called else row)
            self._needs[table.pk] = rows[-1].need
            (self._late.add if row.awaits_latecomers else self._late.discard)(table.pk)
        return sorted(rows, key=lambda row: (row.need, row.table.pk))


def _online(
    excerpt: Excerpt, played: TableMatch, summary: MatchSummary, pause: Pause | None
) -> TableRow:
    state = summary.state
    game, scores = state.terms.game, None
    if state.has_started:
        scores = [own.score for own in game.tallies(state.play)] or game.scores(state.play)
    sitters = [
        Sitter(
            team.id,
            name,
            *_presence(state.seat(seat), summary),
            score=scores[seat - 1] if scores else None,
        )
        for seat, team, name in _seats(excerpt, played)
    ]
    if pause:
        need = Need.PAUSED
    elif any(sitter.tone == "bad" for sitter in sitters):
        need = Need.LOST_PLAYER if state.has_started else Need.LATECOMER
    else:
        need = Need.NONE
    status = "Last lap" if state.capped and not state.pauses else state.status.capitalize()
    return TableRow(
        played.table,
        played,
        status,
        sitters,
        need,
        _progress(state, summary.moves),
        pause,
        state.awaits_latecomers,
    )


def _presence(seat: SeatState, summary: MatchSummary) -> tuple[str, str]:
    if seat.status in _GONE:
        return _GONE[seat.status]
    if seat.bot:
        return "bot", ""
    return ("connected", "good") if seat.number in summary.connected else ("offline", "bad")


def _progress(state: State, moves: int) -> str:
    now_ms = state.match_ms_at(clock.now_ms())
    if state.has_started:
        running_ms = state.clock.real(now_ms - state.started_ms)
        return f"{counted(moves, '{n} move', '{n} moves')} in {_minutes(running_ms)}"
    if Why.OTHER_MATCH in state.pauses:
        return f"Waits up to {LONGEST_WAIT_MS // 60_000} min for a player who is in another match"
    left_ms = state.clock.real(max(0, (state.no_show_ms or 0) - now_ms))
    return f"Waits {_minutes(left_ms)} more" if state.awaits_latecomers else ""


def _over_the_board(excerpt: Excerpt, played: TableMatch, report: ScoreReport | None) -> TableRow:
    seats = _seats(excerpt, played)
    if report is None:
        sitters = [
            Sitter(team.id, name, team.entry.status if team.is_gone else "")
            for _, team, name in seats
        ]
        since = _minutes(clock.now_ms() - clock.to_ms(played.match.created_at))
        return TableRow(
            played.table, played, "No score yet", sitters, Need.NONE, f"Drawn {since} ago"
        )
    sheet = dict(zip(played.sides, sheet_of(played.match, report), strict=True))
    sitters = [
        Sitter(team.id, name, "marked absent", "bad")
        if sheet[team.id].is_absent
        else Sitter(team.id, name, ordinal(sheet[team.id].place or 1), "", report.scores[seat - 1])
        for seat, team, name in seats
    ]
    need = Need.LATECOMER if report.forfeits else Need.NONE
    need = Need.DISPUTE if report.is_disputed else need
    status = "Disputed" if report.is_disputed else "Reported"
    since = _minutes(clock.now_ms() - clock.to_ms(report.created_at))
    progress = f"Sent {since} ago, not confirmed"
    return TableRow(played.table, played, status, sitters, need, progress, report=report)


def _ended(excerpt: Excerpt, table: Table) -> TableRow:
    matches = excerpt.matches.get(table.pk)
    if not matches:
        sitters = [Sitter(entry, excerpt.names[entry]) for entry in excerpt.sides[table.pk]]
        return TableRow(table, None, "Drawn" if len(sitters) > 1 else "Sits out", sitters)
    played = matches[-1]
    sides, placed = excerpt.parts_in(played), placings_in(excerpt, played)
    seats = {seat.seat: seat for side in sides.values() for seat in side.seats}
    sitters = []
    for seat, team, name in _seats(excerpt, played):
        place, note = sides[team.id].place, placed[team.id].note
        words = (ordinal(place) if place else "", spell(note, {}) if note else "")
        word = ", ".join(filter(None, words))
        sitters.append(Sitter(team.id, name, word, score=seats[seat].score))
    is_void = excerpt.results[played.match_id].source == Source.VOID
    return TableRow(table, played, "Void" if is_void else "Finished", sitters)


def _seats(excerpt: Excerpt, played: TableMatch) -> list[tuple[int, Lineup, str]]:
    """Each seat with its entry and its player's name, partners together."""
    teams = excerpt.sitters.in_match(played).values()
    return [
        (seat, team, player.name)
        for seats, team in zip(played.match.sides, teams, strict=True)
        for seat, player in zip(seats, team.players, strict=True)
    ]


def _minutes(real_ms: int) -> str:
    minutes, seconds = divmod(real_ms // 1000, 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"
