"""A round on paper: its tables, who sits where, and a score slip for each match."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from frontend.costly import postponed
from frontend.pages.events.access import for_referees
from tournaments.events.models import Event, Round, Table, TableMatch
from tournaments.events.reads.cache import cached, version_of
from tournaments.events.reads.excerpt import Excerpt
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
    if later := postponed(request, event):
        return later
    version = version_of(event)
    event.refresh_from_db()  # What is kept must be no older than its version.
    drawn = Table.objects.filter(round__stage__event=event, replaced_by=None)
    rounds = Round.objects.filter(pk__in=drawn.values("round")).order_by("-stage", "-number")
    by_key = {str(one.pk): one for one in rounds.select_related("stage")}
    round_ = by_key.get(request.GET.get("round", "")) or next(iter(by_key.values()), None)
    part = asked if (asked := request.GET.get("part")) in PARTS else ""
    context: dict[str, Any] = {"event": event, "parts": PARTS, "part": part}
    if round_:
        prefix = f"Stage {round_.stage.number}: " if event.stages.count() > 1 else ""
        context["name"] = prefix + round_.name
        key = "sheet", round_.pk, part
        context["printed"] = cached(version, key, lambda: _printed(event, round_, context))
    return render(request, "results/sheet.html", context)


def _printed(event: Event, round_: Round, context: dict[str, Any]) -> str:
    """In an arena, whose rounds mean nothing, it has the tables that are on."""
    chosen = round_.tables.filter(replaced_by=None)
    if not round_.stage.format.has_rounds:
        chosen = Table.objects.filter(round__stage=round_.stage, matches__match__revision=0)
    keys = set(chosen.values_list("pk", flat=True))
    excerpt = Excerpt(event, tables=keys)
    seated = [_seating(excerpt, one) for one in excerpt.tables[round_.stage_id] if one.pk in keys]
    seats = [(name, one.label, seat) for one in seated for seat, name in one.seats]
    seats.sort(key=lambda seat: unaccented(seat[0]))
    lists = {"tables": seated, "seats": seats, "slips": [one for one in seated if one.played]}
    return render_to_string("results/sheet_parts.html", context | lists) if seated else ""


def _seating(excerpt: Excerpt, table: Table) -> Seating:
    """Seats change from one match of a series to the next, so these are the latest match's."""
    drawn, matches = excerpt.sides[table.pk], excerpt.matches.get(table.pk)
    played = matches[-1] if matches else None
    teams = excerpt.sitters.in_match(played) if played else {}
    sides = played.match.sides if played else ()
    seats = sorted(
        (seat, player.name)
        for numbers, team in zip(sides, teams.values(), strict=True)
        for seat, player in zip(numbers, team.players, strict=True)
    )
    resting = (
        one for entry in drawn if entry not in teams for one in excerpt.roster[entry].players
    )
    label = table.label if len(drawn) > 1 else "Bye"
    if played and played.is_playoff:
        label += ", play-off"
    elif played and excerpt.facts_of(table.round.stage).settings.series > 1:
        label += f", match {played.number}"
    return Seating(label, played, [*seats, *((None, one.name) for one in resting)])
