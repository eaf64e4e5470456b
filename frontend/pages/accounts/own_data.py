"""A person's own settings and data. Guests have these pages too."""

from contextlib import suppress

from allauth.account.decorators import reauthentication_required
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from frontend.account_export import everything_about
from frontend.pages.accounts.forms import NameForm
from frontend.refusals import refusals_in
from frontend.visitors import current_player
from games.refusal import Refusal
from tournaments.fair_play.closing import consequences_of_deleting
from tournaments.fair_play.news import decisions_about
from tournaments.matches.seat_names import rename_seated
from tournaments.players.accounts import delete_player
from tournaments.players.administrators import leaves_no_administrator
from tournaments.players.models import Player
from tournaments.players.names import ANONYMOUS_NAME


def overview(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) is None:
        return redirect_to_login(request.path)
    form = NameForm(request.POST or None, initial={"name": player.name})
    if form.is_valid():
        with refusals_in(form, "name"):
            rename_seated(player, form.cleaned_data["name"])
            messages.success(request, "Your name is changed.")
            return redirect("account")
    addresses = EmailAddress.objects.filter(user=player.user).order_by("-verified")
    has_record = decisions_about(player).exists()
    context = {"form": form, "address": addresses.first(), "has_record": has_record}
    return render(request, "account/overview.html", context)


@require_safe
def export(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) is None:
        return redirect_to_login(request.path)
    return download(player)


def download(player: Player) -> HttpResponse:
    return JsonResponse(
        everything_about(player),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": f'attachment; filename="nectarcup-{player.pk}.json"'},
    )


@reauthentication_required(enabled=lambda request: request.user.is_authenticated)
def delete(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) is None:
        return redirect_to_login(request.path)
    if request.method == "POST":
        with suppress(Refusal):  # The only administrator is told so by the page.
            delete_player(player)
            logout(request)
            messages.success(request, "Your data is deleted. Thank you for playing.")
            return redirect("home")
    context = {
        "anonymous_name": ANONYMOUS_NAME,
        "consequences": consequences_of_deleting(player),
        "is_last_administrator": leaves_no_administrator([player.user_id]),
    }
    return render(request, "account/delete.html", context)
