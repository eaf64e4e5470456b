"""The forms with which anyone reports a player, or something that was published."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from frontend.pages.play.matches import find_match
from frontend.refusals import refusals_in
from frontend.route_access import publication_in_sight
from frontend.visitors import current_player, player_or_new_guest
from tournaments import visibility
from tournaments.events.wording import LINE_LENGTH
from tournaments.fair_play import reports
from tournaments.fair_play.models import Report
from tournaments.fair_play.publications import Publication
from tournaments.matches.models import Seat
from tournaments.players.models import Player

SENT = "Your report is sent. You will hear what comes of it."

reads_or_posts = require_http_methods(["GET", "HEAD", "POST"])


class ReportForm(forms.Form):
    reason = forms.ChoiceField(label="What is wrong?", widget=forms.RadioSelect)
    comment = forms.CharField(
        label="What did you notice?",
        help_text="Tell the moderator where to look.",
        required=False,
        max_length=LINE_LENGTH,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, data: Any, reasons: Sequence[Report.Reason], **more: Any) -> None:
        super().__init__(data, label_suffix="", **more)
        self.fields["reason"].choices = [  # type: ignore[attr-defined]
            (reason.value, reason.label) for reason in reasons
        ]


class MatchReportForm(ReportForm):
    accused = forms.TypedChoiceField(label="Who?", coerce=int, widget=forms.RadioSelect)
    field_order = ("accused",)

    def __init__(self, data: Any, seats: list[Seat]) -> None:
        initial = {"accused": seats[0].player_id} if len(seats) == 1 else {}
        super().__init__(data, reports.MATCH_REASONS, initial=initial)
        self.fields["accused"].choices = [  # type: ignore[attr-defined]
            (seat.player_id, seat.name) for seat in seats
        ]


@reads_or_posts
def report(request: HttpRequest, match_id: str) -> HttpResponse:
    match, me = find_match(match_id), current_player(request)
    seats = reports.reportable_seats(me, match)
    if me is None or not seats:
        return render(request, "fair_play/cannot_report.html", status=403)
    form = MatchReportForm(request.POST if request.method == "POST" else None, seats)
    if form.is_valid():
        given = form.cleaned_data
        with refusals_in(form):
            reports.report_player(me, match, given["accused"], given["reason"], given["comment"])
            messages.success(request, SENT)
            return redirect("match-report", match.pk)
    seated = {seat.player_id: seat for seat in match.seats.all()}
    made = me.reports_made.filter(match=match).order_by("pk")
    sent = [(one, seated.get(one.accused_id)) for one in made]
    context = {"match": match, "form": form, "sent": sent, "is_done": len(sent) >= len(seats)}
    return render(request, "fair_play/report.html", context)


@reads_or_posts
def report_player(request: HttpRequest, player_id: int) -> HttpResponse:
    player = get_object_or_404(visibility.players_named_to(current_player(request)), pk=player_id)
    return _report_page(request, player, "player", "/" if player.is_guest else None)


@reads_or_posts
def report_publication(request: HttpRequest, kind: str, public_key: str) -> HttpResponse:
    found = publication_in_sight(request, current_player(request), kind, public_key)
    return _report_page(request, found, kind, None)


def _report_page(
    request: HttpRequest, subject: Player | Publication, noun: str, way_back: str | None
) -> HttpResponse:
    if not reports.may_report(current_player(request), subject):
        return render(request, "fair_play/cannot_report.html", {"noun": noun}, status=403)
    way_back = way_back or subject.get_absolute_url()
    data = request.POST if request.method == "POST" else None
    form = ReportForm(data, reports.reasons_for(subject))
    if form.is_valid():
        with refusals_in(form):
            reports.report_page(player_or_new_guest(request), subject, **form.cleaned_data)
            messages.success(request, SENT)
            return redirect(way_back)
    context = {"subject": subject, "noun": noun, "form": form, "way_back": way_back}
    return render(request, "fair_play/report_page.html", context)
