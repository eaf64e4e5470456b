"""One entrant's penalties, disqualification and rounds off: giving them, and taking them back."""

from decimal import Decimal, InvalidOperation

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from frontend.pages.events.access import for_referees
from frontend.pages.events.snapshots import snapshot_of
from frontend.pages.events.standings import has_points
from games.refusal import Refusal
from tournaments.events.audit import REASON_LENGTH
from tournaments.events.control import excusals, sanctions
from tournaments.events.models import Event
from tournaments.players.models import Player


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_referees
def conduct(request: HttpRequest, actor: Player, event: Event, entry_id: int) -> HttpResponse:
    record, problem = snapshot_of(event.pk).record, ""
    if entry_id not in record.roster:
        raise Http404
    if request.method == "POST":
        try:
            messages.success(request, _decide(request.POST, actor, event, entry_id))
        except Refusal as refusal:
            problem = refusal.message
        else:
            return redirect("event-conduct", event.pk, entry_id)
    reached = [stage for stage in record.reached if entry_id in record.facts_of(stage).by_id]
    seeding, next_round = excusals.excusable_round(record, entry_id) or (None, None)
    context = {
        "event": event,
        "team": record.roster[entry_id],
        "has_standings": bool(reached) and event.status != Event.Status.CANCELLED,
        "has_points": bool(reached) and has_points(reached[-1]),
        "is_playing": any(entry_id in played.sides for played in record.running()),
        "next_round": next_round,
        "is_excused": seeding is not None and next_round in seeding.excused_rounds,
        "sanctions": event.sanctions.filter(entry=entry_id),
        "problem": problem,
        "typed": request.POST,
        "reason_length": REASON_LENGTH,
    }
    return render(request, "control/conduct.html", context)


def _decide(typed: QueryDict, actor: Player, event: Event, entry_id: int) -> str:
    reason = typed.get("reason", "")
    try:
        match typed.get("do"):
            case "disqualify":
                sanctions.disqualify(actor, event.pk, entry_id, reason)
                return "Disqualified. You can revoke this below."
            case "penalize":
                points = Decimal(typed.get("points", "").replace(",", "."))
                sanctions.give_penalty(actor, event.pk, entry_id, points, reason)
                return "The penalty is in the standings."
            case "excuse" | "unexcuse" as do:
                number, is_excused = int(typed.get("round", "")), do == "excuse"
                excusals.excuse_entry(actor, event.pk, entry_id, number, is_excused=is_excused)
                return f"They {'sit out' if is_excused else 'play'} round {number}."
            case _:
                sanctions.revoke_sanction(actor, event.pk, int(typed.get("sanction", "")), reason)
                return "Revoked."
    except InvalidOperation:
        raise Refusal("bad_points", "Give the points as a number, such as 1 or 0.5.") from None
    except ValueError:
        raise Refusal("bad_form", "Reload this page and try again.") from None
