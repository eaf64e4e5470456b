"""A round on paper: its tables, who sits where, and a score slip for each match."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.pages.events.access import for_referees
from frontend.pages.results.cards import card_of
from frontend.pages.results.listing import round_name
from tournaments.events.models import Event, Round, Table
from tournaments.events.record import Record
from tournaments.players.models import Player
from tournaments.players.names import unaccented

PARTS = {"tables": "Tables", "names": "Who sits where", "slips": "Score slips"}


@require_safe
@for_referees
def round_sheet(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    record = Record(event)
    drawn = [table for stage in record.reached for table in record.tables[stage.pk]]
    rounds = {str(table.round_id): table.round for table in drawn}
    round_ = rounds.get(request.GET.get("round", "")) or (drawn[-1].round if drawn else None)
    tables = _tables_of(record, round_) if round_ else []
    seated = [(table, [record.roster[one] for one in record.sides[table.pk]]) for table in tables]
    seats = [
        (player.name, table.label if len(teams) > 1 else "Bye", seat if len(teams) > 1 else "")
        for table, teams in seated
        for seat, team in enumerate(teams, start=1)
        for player in team.players
    ]
    latest = (matches[-1] for table in tables if (matches := record.matches[table.pk]))
    part = request.GET.get("part", "")
    context = {
        "event": event,
        "name": round_name(record, round_) if round_ else "",
        "parts": PARTS,
        "part": part if part in PARTS else "",
        "tables": seated,
        "seats": sorted(seats, key=lambda seat: unaccented(seat[0])),
        "slips": [card_of(played, record.roster, None) for played in latest],
    }
    return render(request, "results/sheet.html", context)


def _tables_of(record: Record, round_: Round) -> list[Table]:
    """In an arena, whose rounds mean nothing, those that are on."""
    if not round_.stage.format.has_rounds:
        return [played.table for played in record.running()]
    return [table for table in record.tables[round_.stage_id] if table.round == round_]
