"""A round on paper: its tables, who sits where, and a score slip for each match."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.pages.events.access import for_referees
from frontend.pages.organize.results.listing import round_name
from tournaments.events.models import Event, Round, Table, TableMatch
from tournaments.events.reads.record import Record
from tournaments.players.models import Player
from tournaments.players.names import unaccented

PARTS = {"tables": "Tables", "names": "Who sits where", "slips": "Score slips"}


@dataclass(frozen=True, slots=True)
class Seating:
    """One table. Every part of the sheet is printed from these, so that they agree."""

    label: str
    played: TableMatch | None
    seats: list[tuple[int | None, str]]
    """Each player's seat and name. Someone who is not playing now has no seat."""


@require_safe
@for_referees
def round_sheet(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    record = Record(event)
    drawn = [table for stage in record.reached for table in record.tables[stage.pk]]
    rounds = {str(table.round_id): table.round for table in drawn}
    round_ = rounds.get(request.GET.get("round", "")) or (drawn[-1].round if drawn else None)
    tables = _tables_of(record, round_) if round_ else []
    seated = [_seating(record, table) for table in tables]
    seats = [(name, one.label, seat) for one in seated for seat, name in one.seats]
    part = request.GET.get("part", "")
    context = {
        "event": event,
        "name": round_name(record, round_) if round_ else "",
        "parts": PARTS,
        "part": part if part in PARTS else "",
        "tables": seated,
        "seats": sorted(seats, key=lambda seat: unaccented(seat[0])),
        "slips": [one for one in seated if one.played],
    }
    return render(request, "results/sheet.html", context)


def _tables_of(record: Record, round_: Round) -> list[Table]:
    """In an arena, whose rounds mean nothing, those that are on."""
    if not round_.stage.format.has_rounds:
        return [played.table for played in record.running()]
    return [table for table in record.tables[round_.stage_id] if table.round == round_]


def _seating(record: Record, table: Table) -> Seating:
    """Seats change from one match of a series to the next, so these are the latest match's."""
    drawn, matches = record.sides[table.pk], record.matches.get(table.pk)
    played = matches[-1] if matches else None
    teams = record.sitters.in_match(played) if played else {}
    sides = played.match.sides if played else ()
    seats = sorted(
        (seat, player.name)
        for numbers, team in zip(sides, teams.values(), strict=True)
        for seat, player in zip(numbers, team.players, strict=True)
    )
    resting = (one for entry in drawn if entry not in teams for one in record.roster[entry].players)
    label = table.label if len(drawn) > 1 else "Bye"
    if played and played.is_playoff:
        label += ", play-off"
    elif played and record.facts_of(table.round.stage).settings.series > 1:
        label += f", match {played.number}"
    return Seating(label, played, [*seats, *((None, one.name) for one in resting)])
