"""An organizer's home: their organizations, each with the events that need them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.visitors import current_player
from tournaments.events.reads import listings
from tournaments.organizations.invitations import open_invitations
from tournaments.organizations.roles import ORGANIZING_ROLES, STAFF_ROLES

ENDED_SHOWN = 10


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    me = current_player(request)
    if me is None or me.is_guest:
        return render(request, "organizations/home.html")
    mine = listings.memberships_shown_to(me)
    events = listings.run_by(me)
    to_come = sorted(
        events.filter(ended_at=None).order_by("starts_at"),
        key=lambda event: (not event.is_running, not event.is_draft),
    )
    context = {
        "staffed": [
            {
                "organization": one.organization,
                "role": one.role,
                "is_organizer": one.role in ORGANIZING_ROLES,
                "events": [e for e in to_come if e.organization_id == one.organization_id],
            }
            for one in mine
            if one.role in STAFF_ROLES
        ],
        "followed": [one.organization for one in mine if one.role not in STAFF_ROLES],
        "ended": listings.with_winners(events.exclude(ended_at=None))[:ENDED_SHOWN],
        "invitations": open_invitations().filter(invitee=me),
    }
    return render(request, "organizations/home.html", context)
