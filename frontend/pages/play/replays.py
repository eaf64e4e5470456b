"""A match that has ended: its replay and review, and the proof of its dice."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from frontend.pages.play.matches import find_match, table_context
from games.chance import Chance
from tournaments.matches.replays import Replay, spell_cell


@require_safe
def replay(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find_match(match_id)
    if match.is_live or not (played := Replay(match_id)).was_played:
        return redirect(match)
    sections = [
        (
            section,
            [(row.seq, [spell_cell(cell, played) for cell in row.cells]) for row in section.rows],
        )
        for section in played.review().sections
    ]
    context = table_context(request, match) | {"sections": sections}
    return render(request, "matches/replay.html", context)


@require_safe
def dice(request: HttpRequest, match_id: str) -> HttpResponse:
    """Before the end it shows only the hash, for a player to write down."""
    match = find_match(match_id)
    chance = Chance(match.seed)
    context = {"match": match, "game": match.rules, "seed_hash": chance.seed_hash}
    if not match.is_live:
        draws = Replay(match_id).review().draws
        rows = [(draw, chance.draw(draw.stream, draw.index, draw.sides)) for draw in draws]
        context |= {
            "seed": match.seed,
            "rows": rows,
            "wrong": sum(draw.value != expected for draw, expected in rows),
        }
    return render(request, "matches/dice.html", context)
