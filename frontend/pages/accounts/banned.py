"""All that a banned account can still do: read why, take its data, and have it deleted.

It has no session, so the page that answers its password carries a short-lived proof instead.
"""

from datetime import timedelta

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from frontend.pages.accounts import own_data
from tournaments.core import clock
from tournaments.fair_play.bans import banned_players
from tournaments.fair_play.closing import consequences_of_deleting
from tournaments.players.accounts import delete_player
from tournaments.players.models import Player
from tournaments.players.names import ANONYMOUS_NAME

PROOF_LASTS = timedelta(minutes=10)
SALT = "banned-account"


def explain_ban(request: HttpRequest, player: Player) -> HttpResponse:
    """Only for someone who has just proved that the account is theirs."""
    proof = signing.dumps([player.pk, clock.to_ms(clock.now() + PROOF_LASTS)], salt=SALT)
    context = {"banned": player, "proof": proof, "anonymous_name": ANONYMOUS_NAME}
    context["consequences"] = consequences_of_deleting(player)
    return render(request, "fair_play/banned.html", context, status=403)


@require_POST
def export(request: HttpRequest) -> HttpResponse:
    player = _proved(request)
    return own_data.download(player) if player else _ask_again(request)


@require_POST
def delete(request: HttpRequest) -> HttpResponse:
    if (player := _proved(request)) is None:
        return _ask_again(request)
    delete_player(player)
    messages.success(request, "Your data is deleted.")
    return redirect("home")


def _proved(request: HttpRequest) -> Player | None:
    try:
        player_id, until_ms = signing.loads(request.POST.get("proof", ""), salt=SALT)
    except signing.BadSignature:
        return None
    return banned_players().filter(pk=player_id).first() if clock.now_ms() < until_ms else None


def _ask_again(request: HttpRequest) -> HttpResponse:
    return render(request, "fair_play/proof_expired.html", status=403)
