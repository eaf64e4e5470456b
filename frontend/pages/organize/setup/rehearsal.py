"""An event played through with results drawn by chance. Nothing is stored."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.costly import postponed
from frontend.pages.events.access import for_referees
from tournaments.events.actions.setup.stored_terms import terms_of
from tournaments.events.models import Event
from tournaments.events.reads.rehearsal import ROWS_AN_ENTRANT, rehearse_event
from tournaments.events.rights import may_organize
from tournaments.events.settings.terms import FEWEST_ENTRANTS, MOST_ENTRANTS
from tournaments.formats.report import count_repeats
from tournaments.players.models import Player

MINUTE_MS = 60_000


class RehearsalForm(forms.Form):
    entrants = forms.IntegerField(
        label="Entrants", min_value=FEWEST_ENTRANTS, max_value=MOST_ENTRANTS, required=False
    )
    minutes = forms.IntegerField(
        label="Minutes a match", min_value=1, max_value=600, required=False
    )


@require_safe
@for_referees
def rehearsal(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    form = RehearsalForm(request.GET)
    asked = form.cleaned_data if form.is_valid() else {}
    size, match_ms = asked.get("entrants") or 0, (asked.get("minutes") or 0) * MINUTE_MS
    if later := postponed(request, event, more_rows=size * ROWS_AN_ENTRANT):
        return later
    played = rehearse_event(event, terms_of(event), size, match_ms)
    form.fields["entrants"].widget.attrs["placeholder"] = played.forecast.entrants
    form.fields["minutes"].widget.attrs["placeholder"] = -(-played.forecast.match_ms // MINUTE_MS)
    # A second meeting is ordinary in a bracket.
    for_points = ([one for one in each.tables if not one.advance] for each in played.sample.stages)
    context = {
        "event": event,
        "form": form,
        "repeats": sum(map(count_repeats, for_points)),
        "is_organizer": may_organize(actor, event),
    }
    return render(request, "setup/rehearsal.html", context | played._asdict())
