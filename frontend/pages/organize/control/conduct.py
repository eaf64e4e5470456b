"""One entrant's penalties, disqualification and rounds off: giving them, and taking them back."""

from decimal import Decimal, InvalidOperation

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_http_methods

from frontend.pages.events.access import for_referees
from frontend.pages.organize.decisions.confirming import confirm
from games.refusal import Refusal
from tournaments.events.decisions.change import Change
from tournaments.events.decisions.excusals import Excusal, excusable_round
from tournaments.events.decisions.presence import last_stage
from tournaments.events.decisions.sanctions import Disqualification, Penalty, revocation_of
from tournaments.events.models import Event
from tournaments.events.reads.excerpt import Excerpt
from tournaments.events.reads.standings import has_points
from tournaments.players.models import Player


@require_http_methods(["GET", "HEAD", "POST"])
@for_referees
def conduct(request: HttpRequest, actor: Player, event: Event, entry_id: int) -> HttpResponse:
    get_object_or_404(event.entries, pk=entry_id, is_waiting=False)
    problem = ""
    if request.method == "POST":
        try:
            change, done = _asked_for(request.POST, event, entry_id)
            return confirm(request, actor, event, change, back=request.path, done=done)
        except Refusal as refusal:
            problem = refusal.message
    record = Excerpt(event, entries=[entry_id])
    stage, next_round = last_stage(record, entry_id), excusable_round(record, entry_id)
    entrant = record.facts_of(record.current).by_id.get(entry_id)
    context = {
        "event": event,
        "team": record.roster[entry_id],
        "has_standings": stage is not None and event.status != Event.Status.CANCELLED,
        "has_points": stage is not None and has_points(stage),
        "is_playing": any(entry_id in played.sides for played in record.running()),
        "next_round": next_round,
        "is_excused": entrant is not None and next_round in entrant.excused,
        "sanctions": event.sanctions.filter(entry=entry_id),
        "problem": problem,
        "typed": request.POST,
    }
    return render(request, "control/conduct.html", context)


def _asked_for(typed: QueryDict, event: Event, entry_id: int) -> tuple[Change, str]:
    """With what to say once it is done."""
    try:
        match typed.get("do"):
            case "disqualify":
                return Disqualification(entry_id), "Disqualified. You can revoke this below."
            case "penalize":
                points = Decimal(typed.get("points", "").replace(",", "."))
                return Penalty(entry_id, points), "The penalty is in the standings."
            case "excuse" | "unexcuse" as do:
                number, is_excused = int(typed.get("round", "")), do == "excuse"
                done = f"They {'sit out' if is_excused else 'play'} round {number}."
                return Excusal(entry_id, number, is_excused), done
            case _:
                return revocation_of(event, int(typed.get("sanction", ""))), "Revoked."
    except InvalidOperation:
        raise Refusal("bad_points", "Give the points as a number, such as 1 or 0.5.") from None
    except ValueError:
        raise Refusal("bad_form", "Reload this page and try again.") from None
