"""Turns mail off and on, from the account page or from the link in any such mail."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from frontend.visitors import player_or_new_guest
from tournaments.notices import opt_outs


@require_safe
@login_required
def own_choice(request: HttpRequest) -> HttpResponse:
    return redirect(opt_outs.choice_path(player_or_new_guest(request)))


# The key is the proof, not a cookie: a mail program's own button posts here with neither session
# nor token (RFC 8058).
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def choice(request: HttpRequest, key: str) -> HttpResponse:
    recipient = opt_outs.recipient_of_key(key)
    if recipient is None:
        raise Http404
    account = recipient.player if recipient.player and recipient.player.user_id else None
    if request.method == "POST":
        # A mail program's button sends neither field, so the link says which mail it was in.
        is_from_warning = opt_outs.ABOUT_WARNINGS in request.GET and "mail" not in request.POST
        if account and (is_from_warning or "warnings" in request.POST):
            opt_outs.choose_warnings(account, wanted=request.POST.get("warnings") == "on")
        else:
            recipient.choose(wanted=request.POST.get("mail") == "on")
    context = {
        "is_on": recipient.wants_mail,
        "has_address": bool(recipient.digests),
        "has_account": account is not None,
        "has_warnings": account is not None and opt_outs.wants_warnings(account),
    }
    return render(request, "notices/mail_choice.html", context)
