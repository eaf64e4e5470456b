"""The form with which a player reports another."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from frontend.pages.matches import find_match
from frontend.visitors import current_player
from games.refusal import Refusal
from tournaments.events.wording import LINE_LENGTH
from tournaments.fair_play import reports
from tournaments.fair_play.models import Report
from tournaments.matches.models import Seat


class ReportForm(forms.Form):
    accused = forms.TypedChoiceField(label="Who?", coerce=int, widget=forms.RadioSelect)
    reason = forms.ChoiceField(
        label="What was wrong?", choices=Report.Reason.choices, widget=forms.RadioSelect
    )
    comment = forms.CharField(
        label="What did you notice?",
        help_text="Say where in the match to look.",
        required=False,
        max_length=LINE_LENGTH,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, data: Any, seats: list[Seat]) -> None:
        initial = {"accused": seats[0].player_id} if len(seats) == 1 else {}
        super().__init__(data, initial=initial, label_suffix="")
        self.fields["accused"].choices = [  # type: ignore[attr-defined]
            (seat.player_id, seat.name) for seat in seats
        ]


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def report(request: HttpRequest, match_id: str) -> HttpResponse:
    match, me = find_match(match_id), current_player(request)
    seats = reports.reportable_seats(me, match)
    if me is None or not seats:
        return render(request, "fair_play/cannot_report.html", status=403)
    form = ReportForm(request.POST if request.method == "POST" else None, seats)
    if form.is_valid():
        given = form.cleaned_data
        try:
            reports.report_player(me, match, given["accused"], given["reason"], given["comment"])
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, "Your report is sent. You will hear what comes of it.")
            return redirect("match-report", match.pk)
    sent = me.reports_made.filter(match=match).select_related("accused").order_by("pk")
    context = {"match": match, "form": form, "sent": sent, "is_done": len(sent) >= len(seats)}
    return render(request, "fair_play/report.html", context)
