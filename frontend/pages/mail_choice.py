"""Turns mail about events off and on, from the account page or from the link in any such mail."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from frontend.visitors import player_or_new_guest
from tournaments.notices import mail


@require_safe
@login_required
def own_choice(request: HttpRequest) -> HttpResponse:
    return redirect(mail.choice_path(player_or_new_guest(request)))


# The key is the proof, not a cookie: a mail program's own button posts here with neither session
# nor token (RFC 8058).
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def choice(request: HttpRequest, key: str) -> HttpResponse:
    player = mail.player_of_key(key)
    if player is None:
        raise Http404
    if request.method == "POST":
        mail.choose_mail(player, wanted=request.POST.get("mail") == "on")
    context = {"is_on": mail.wants_mail(player), "has_address": bool(mail.address_of(player))}
    return render(request, "notices/mail_choice.html", context)
