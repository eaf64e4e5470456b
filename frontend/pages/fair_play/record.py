"""What moderators have decided about the visitor, their bots and what they run."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.pages.accounts.banned import explain_ban
from frontend.pages.paging import page_of
from frontend.visitors import banned_guest, current_player
from tournaments.fair_play.news import decisions_about
from tournaments.fair_play.publications import with_publications


@require_safe
def record(request: HttpRequest) -> HttpResponse:
    """A banned guest has no password, so their browser's session is their proof."""
    if (me := current_player(request)) is None:
        guest = banned_guest(request)
        return explain_ban(request, guest) if guest else redirect_to_login(request.path)
    page = page_of(request, decisions_about(me))
    return render(request, "fair_play/record.html", {"page": page, "rows": with_publications(page)})
