"""The organizers' pages."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from frontend.pages.organize.organizations.access import for_roles
from frontend.pages.ranked.ladders.access import find_challenge, for_organizers
from frontend.pages.ranked.ladders.forms import AddForm, LadderForm, RungForm, SettleForm
from frontend.refusals import refusals_in
from games.registry import all_games
from tournaments.organizations.models import Organization
from tournaments.organizations.roles import ORGANIZING_ROLES
from tournaments.players.models import Player
from tournaments.ranked.ladders import invitations, organizing
from tournaments.ranked.models import Ladder


@for_roles(*ORGANIZING_ROLES)
def create(request: HttpRequest, actor: Player, organization: Organization) -> HttpResponse:
    game = next((one for one in all_games() if one.key == request.GET.get("game")), None)
    if game is None:
        choice = {"organization": organization, "games": all_games()}
        return render(request, "challenges/choose_game.html", choice)
    form = LadderForm(request.POST or None, game)
    if form.is_valid():
        with refusals_in(form):
            return redirect(organizing.create_ladder(actor, organization.slug, game, form.terms))
    context = {"organization": organization, "game": game, "form": form}
    return render(request, "challenges/form.html", context)


@for_organizers
def edit(request: HttpRequest, actor: Player, ladder: Ladder) -> HttpResponse:
    form = LadderForm(request.POST or None, ladder.rules, ladder)
    if form.is_valid():
        with refusals_in(form):
            organizing.edit_ladder(actor, ladder.pk, form.terms)
            messages.success(request, "Saved.")
            return redirect(ladder)
    context = {"organization": ladder.organization, "game": ladder.rules, "ladder": ladder}
    return render(request, "challenges/form.html", {**context, "form": form})


@for_organizers
def close(request: HttpRequest, actor: Player, ladder: Ladder) -> HttpResponse:
    if request.method != "POST":
        return render(request, "challenges/close.html", {"ladder": ladder})
    organizing.close_ladder(actor, ladder.pk)
    return redirect(ladder)


@for_organizers
def manage(request: HttpRequest, actor: Player, ladder: Ladder) -> HttpResponse:
    form = AddForm(request.POST or None)
    if form.is_valid():
        with refusals_in(form):
            invited = organizing.invite_player(actor, ladder.pk, form.cleaned_data["username"])
            if invited != actor:
                messages.success(request, f"Invited {invited}, who joins once they accept.")
            return redirect("ladder-manage", ladder.pk)
    unended = ladder.challenges.filter(ended_at=None).select_related("challenger", "defender")
    context = {
        "ladder": ladder,
        "form": form,
        "rungs": ladder.rungs.select_related("player"),
        "invitations": invitations.invitations_to(ladder),
        "challenges": unended.order_by("pk"),
    }
    return render(request, "challenges/manage.html", context)


@require_POST
@for_organizers
def uninvite(request: HttpRequest, actor: Player, ladder: Ladder, player_id: int) -> HttpResponse:
    organizing.withdraw_invitation(actor, ladder.pk, player_id)
    messages.success(request, "The invitation is taken back.")
    return redirect("ladder-manage", ladder.pk)


@for_organizers
def player(request: HttpRequest, actor: Player, ladder: Ladder, player_id: int) -> HttpResponse:
    rung = get_object_or_404(ladder.rungs, player=player_id)
    form = RungForm(request.POST or None, initial={"place": rung.place})
    if form.is_valid():
        place, reason = form.cleaned_data["place"] or 0, form.cleaned_data["reason"]
        with refusals_in(form):
            if "remove" in request.POST:
                organizing.remove_player(actor, ladder.pk, player_id, reason)
            else:
                organizing.move_player(actor, ladder.pk, player_id, place, reason)
            return redirect("ladder-manage", ladder.pk)
    return render(request, "challenges/player.html", {"ladder": ladder, "rung": rung, "form": form})


@for_organizers
def settle(request: HttpRequest, actor: Player, ladder: Ladder, challenge_id: int) -> HttpResponse:
    challenge = find_challenge(ladder, challenge_id)
    form = SettleForm(request.POST or None, challenge)
    if form.is_valid():
        with refusals_in(form):
            winner_id, reason = form.cleaned_data["winner"], form.cleaned_data["reason"]
            organizing.settle_challenge(actor, challenge.pk, winner_id, reason)
            return redirect(challenge)
    context = {"ladder": ladder, "challenge": challenge, "form": form}
    return render(request, "challenges/settle.html", context)
