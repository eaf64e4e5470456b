"""What anyone sees of organizations, and a member's two buttons."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from frontend.pages.organize.organizations.access import for_roles, render_tab
from frontend.pages.paging import page_of
from frontend.route_access import find_organization
from frontend.visitors import current_player, player_or_new_guest
from tournaments.events.reads import listings
from tournaments.organizations import memberships
from tournaments.organizations.invitations import open_invitations
from tournaments.organizations.models import Organization
from tournaments.organizations.roles import Role
from tournaments.players.models import Player

PAGE_SIZE = 20


@require_safe
def directory(request: HttpRequest) -> HttpResponse:
    words = request.GET.get("q", "").replace("\0", "").strip()
    found = listings.directory().filter(name__icontains=words)
    page = page_of(request, found, PAGE_SIZE)
    return render(request, "organizations/directory.html", {"page": page, "words": words})


@require_safe
def organization_page(request: HttpRequest, slug: str) -> HttpResponse:
    organization, me = find_organization(slug), current_player(request)
    past = listings.finished(me).filter(organization=organization)
    context = {
        "drafts": listings.drafts(me).filter(organization=organization),
        "soon": listings.starting_soon(me).filter(organization=organization)[:100],
        "running": listings.running(me).filter(organization=organization)[:100],
        "cancelled": listings.cancelled(me).filter(organization=organization)[:10],
        "page": page_of(request, past, PAGE_SIZE),
        "invitations": me and open_invitations().filter(organization=organization, invitee=me),
    }
    return render_tab(request, organization, "organizations/page.html", context)


@require_POST
@login_required
def join(request: HttpRequest, slug: str) -> HttpResponse:
    organization = find_organization(slug)
    memberships.join_organization(player_or_new_guest(request), organization.pk)
    messages.success(request, "You are a member, and will hear of each new public event.")
    return redirect(organization)


@for_roles(*Role)
def leave(request: HttpRequest, actor: Player, organization: Organization) -> HttpResponse:
    if request.method != "POST":
        return render_tab(request, organization, "organizations/leave.html", {})
    memberships.leave_organization(actor, organization.pk)
    messages.success(request, f"You have left {organization}.")
    return redirect(organization)
