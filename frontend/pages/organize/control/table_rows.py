"""The tables of the control room: how each stands, and which need someone."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum

from frontend.pages.events.tables import placings_in
from tournaments.core import clock
from tournaments.events.driver.busy_players import LONGEST_WAIT_MS
from tournaments.events.models import Pause, ScoreReport, Table, TableMatch
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.record import Record
from tournaments.events.reads.scoresheets import sheet_of
from tournaments.formats.wording import counted, ordinal
from tournaments.matches.referee.outcome import Source
from tournaments.matches.referee.state import Pause as Why
from tournaments.matches.referee.state import SeatState, SeatStatus, State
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


def table_rows(record: Record, called: Collection[str | None]) -> list[TableRow]:
    """Every match that is on, and the rest of the latest round. `called` holds matches' ids."""
    running, stage = record.running(), record.current
    is_online = not record.event.is_over_the_board
    summaries = summarize([played.match for played in running if is_online])
    at_boards = [played for played in running if not is_online]
    reported = ScoreReport.objects.filter(table_match__in=at_boards)
    reports = {report.table_match_id: report for report in reported}
    rows = [
        _online(record, played, summaries[played.match_id], is_called=played.match_id in called)
        if is_online
        else _over_the_board(
            record, played, reports.get(played.pk), is_called=played.match_id in called
        )
        for played in running
    ]
    if stage.format.has_rounds and (tables := record.tables[stage.pk]):
        latest, live = max(one.round.number for one in tables), {one.table_id for one in running}
        ended = (one for one in tables if one.round.number == latest and one.pk not in live)
        rows += (_ended(record, table) for table in ended)
    return sorted(rows, key=lambda row: (row.need, row.table.pk))


def _online(
    record: Record, played: TableMatch, summary: MatchSummary, *, is_called: bool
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
        for seat, team, name in _seats(record, played)
    ]
    own = (one for one in record.pauses if one.match_id == played.match_id and not one.ended_at)
    pause = next(own, None)
    if is_called:
        need = Need.CALL
    elif pause:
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
        return f"{counted(moves, 'move')} in {_minutes(running_ms)}"
    if Why.OTHER_MATCH in state.pauses:
        return f"Waits up to {LONGEST_WAIT_MS // 60_000} min for a player who is in another match"
    left_ms = state.clock.real(max(0, (state.no_show_ms or 0) - now_ms))
    return f"Waits {_minutes(left_ms)} more" if state.awaits_latecomers else ""


def _over_the_board(
    record: Record, played: TableMatch, report: ScoreReport | None, *, is_called: bool
) -> TableRow:
    seats = _seats(record, played)
    if report is None:
        sitters = [
            Sitter(team.id, name, team.entry.status if team.is_gone else "")
            for _, team, name in seats
        ]
        since = _minutes(clock.now_ms() - clock.to_ms(played.match.created_at))
        need = Need.CALL if is_called else Need.NONE
        return TableRow(played.table, played, "No score yet", sitters, need, f"Drawn {since} ago")
    sheet = dict(zip(played.sides, sheet_of(played.match, report), strict=True))
    sitters = [
        Sitter(team.id, name, "marked absent", "bad")
        if sheet[team.id].is_absent
        else Sitter(team.id, name, ordinal(sheet[team.id].place or 1), "", report.scores[seat - 1])
        for seat, team, name in seats
    ]
    if is_called:
        need = Need.CALL
    elif report.is_disputed:
        need = Need.DISPUTE
    else:
        need = Need.LATECOMER if report.forfeits else Need.NONE
    status = "Disputed" if report.is_disputed else "Reported"
    since = _minutes(clock.now_ms() - clock.to_ms(report.created_at))
    progress = f"Sent {since} ago, not confirmed"
    return TableRow(played.table, played, status, sitters, need, progress, report=report)


def _ended(record: Record, table: Table) -> TableRow:
    matches = record.matches.get(table.pk)
    if not matches:
        sitters = [Sitter(entry, record.names[entry]) for entry in record.sides[table.pk]]
        return TableRow(table, None, "Drawn" if len(sitters) > 1 else "Sits out", sitters)
    played = matches[-1]
    sides, placed = record.parts_in(played), placings_in(record, played)
    seats = {seat.seat: seat for side in sides.values() for seat in side.seats}
    sitters = []
    for seat, team, name in _seats(record, played):
        place, note = sides[team.id].place, placed[team.id].note
        words = (ordinal(place) if place else "", spell(note, {}) if note else "")
        word = ", ".join(filter(None, words))
        sitters.append(Sitter(team.id, name, word, score=seats[seat].score))
    is_void = record.results[played.match_id].source == Source.VOID
    return TableRow(table, played, "Void" if is_void else "Finished", sitters)


def _seats(record: Record, played: TableMatch) -> list[tuple[int, Lineup, str]]:
    """Each seat with its entry and its player's name, partners together."""
    teams = record.sitters.in_match(played).values()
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
