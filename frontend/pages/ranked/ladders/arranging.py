"""A challenge's page, and what its two players do there."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from frontend.calendars import challenge_calendar
from frontend.pages.ranked.ladders.access import find_challenge, find_ladder, for_accounts
from frontend.pages.ranked.ladders.forms import OfferForm
from frontend.refusals import refusals_in
from frontend.visitors import current_player
from games.refusal import Refusal
from tournaments.core import clock
from tournaments.players.models import Player
from tournaments.ranked.ladders import challenging, timetable
from tournaments.ranked.ladders.changes import chosen_rung, own_rung
from tournaments.ranked.ladders.organizing import may_organize
from tournaments.ranked.models import Ladder


@for_accounts
def send(request: HttpRequest, actor: Player, ladder: Ladder, defender_id: int) -> HttpResponse:
    mine, theirs = own_rung(actor, ladder), chosen_rung(ladder, defender_id)
    form = OfferForm(request.POST or None, mine.time_zone or ladder.time_zone)
    if form.is_valid():
        with refusals_in(form):
            return redirect(challenging.send_challenge(actor, ladder.pk, defender_id, form.offer))
    latest = clock.now() + ladder.play_days * timetable.DAY
    context = {"ladder": ladder, "theirs": theirs, "form": form, "latest": latest}
    return render(request, "challenges/send.html", context)


@require_safe
def challenge_page(request: HttpRequest, ladder_id: str, challenge_id: int) -> HttpResponse:
    ladder, me = find_ladder(ladder_id), current_player(request)
    challenge = find_challenge(ladder, challenge_id)
    places = dict(ladder.rungs.filter(player__in=challenge.players).values_list("player", "place"))
    context = {
        "ladder": ladder,
        "challenge": challenge,
        "sides": [(player, places.get(player.pk)) for player in challenge.players],
        "is_party": me in challenge.players,
        "is_organizer": may_organize(me, ladder),
        "default_start": timetable.default_start(ladder, challenge.play_by),
        "moves": challenge.moves.select_related("player", "challenge__defender").order_by("pk"),
    }
    return render(request, "challenges/challenge.html", context)


@for_accounts
def offer(request: HttpRequest, actor: Player, ladder: Ladder, challenge_id: int) -> HttpResponse:
    challenge = find_challenge(ladder, challenge_id)
    challenging.require_arranging(actor, challenge)
    form = OfferForm(request.POST or None, own_rung(actor, ladder).time_zone or ladder.time_zone)
    if form.is_valid():
        with refusals_in(form):
            challenging.offer_times(actor, challenge.pk, form.offer)
            return redirect(challenge)
    context = {"ladder": ladder, "challenge": challenge, "form": form}
    return render(request, "challenges/offer.html", context)


@require_POST
@for_accounts
def accept(request: HttpRequest, actor: Player, ladder: Ladder, challenge_id: int) -> HttpResponse:
    challenge, chosen = find_challenge(ladder, challenge_id), request.POST.get("time", "")
    try:
        time = None if chosen == "now" else datetime.fromisoformat(chosen)
    except ValueError:
        raise Refusal("offer_gone", "Choose one of the times on offer.") from None
    challenging.accept_time(actor, challenge.pk, time)
    return redirect(challenge)


@for_accounts
def concede(request: HttpRequest, actor: Player, ladder: Ladder, challenge_id: int) -> HttpResponse:
    challenge = find_challenge(ladder, challenge_id)
    if request.method != "POST":
        challenging.require_arranging(actor, challenge)
        context = {"ladder": ladder, "challenge": challenge}
        return render(request, "challenges/concede.html", context)
    challenging.concede_challenge(actor, challenge.pk)
    return redirect(challenge)


@require_safe
def calendar(request: HttpRequest, ladder_id: str, challenge_id: int) -> HttpResponse:
    return challenge_calendar.download(find_challenge(find_ladder(ladder_id), challenge_id))
