"""An organization's staff and members, and what its owners do about them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from frontend.links import absolute
from frontend.pages.organize.organizations.access import for_roles, render_tab
from frontend.pages.organize.organizations.forms import InvitationForm
from frontend.pages.paging import page_of
from frontend.refusals import refusals_in
from tournaments.organizations import invitations, memberships
from tournaments.organizations.models import Organization
from tournaments.organizations.roles import STAFF_ROLES, Role, role_of
from tournaments.players.models import Player

PAGE_SIZE = 50


@require_safe
@for_roles(*STAFF_ROLES)
def people(request: HttpRequest, actor: Player, organization: Organization) -> HttpResponse:
    everyone = organization.memberships.filter(player__deleted_at=None).order_by("player__name")
    everyone = everyone.select_related("player__user")
    staff = everyone.filter(role__in=STAFF_ROLES)
    context = {
        "staff": sorted(staff, key=lambda one: Role.values.index(one.role)),
        "page": page_of(request, everyone.filter(role=Role.MEMBER), PAGE_SIZE),
        "invitations": invitations.open_invitations().filter(organization=organization),
        "roles": Role.choices,
    }
    return render_tab(request, organization, "organizations/people.html", context)


@for_roles(Role.OWNER)
def invite(request: HttpRequest, actor: Player, organization: Organization) -> HttpResponse:
    """A link is shown in the answer itself: a redirect would have to store its secret."""
    form = InvitationForm(request.POST or None, initial={"username": request.GET.get("username")})
    if form.is_valid():
        role, username = form.cleaned_data["role"], form.cleaned_data["username"]
        with refusals_in(form, "username" if username else ""):
            if not username:
                secret = invitations.invite_by_link(actor, organization.pk, role)
                link = absolute(reverse("invitation-link", args=[secret]))
                context = {"link": link, "offered": role, "days": invitations.LASTS.days}
                return render_tab(request, organization, "organizations/link.html", context)
            sent = invitations.invite_by_name(actor, organization.pk, role, username)
            messages.success(request, f"{sent.invitee} is invited, and finds it under Organize.")
            return _back(actor, organization)
    return render_tab(request, organization, "organizations/invite.html", {"form": form})


@require_POST
@for_roles(Role.OWNER)
def revoke(
    request: HttpRequest, actor: Player, organization: Organization, invitation_id: int
) -> HttpResponse:
    invitations.revoke_invitation(actor, organization.pk, invitation_id)
    messages.success(request, "The invitation is revoked.")
    return _back(actor, organization)


@require_POST
@for_roles(Role.OWNER)
def change_role(
    request: HttpRequest, actor: Player, organization: Organization, player_id: int
) -> HttpResponse:
    memberships.change_role(actor, organization.pk, player_id, request.POST.get("role", ""))
    messages.success(request, "The role is saved.")
    return _back(actor, organization)


@for_roles(Role.OWNER)
def remove(
    request: HttpRequest, actor: Player, organization: Organization, player_id: int
) -> HttpResponse:
    if request.method == "POST":
        memberships.remove_member(actor, organization.pk, player_id)
        messages.success(request, "They are no longer in the organization.")
        return _back(actor, organization)
    membership = get_object_or_404(organization.memberships, player=player_id)
    context = {"membership": membership}
    return render_tab(request, organization, "organizations/remove.html", context)


def _back(actor: Player, organization: Organization) -> HttpResponse:
    """An owner who has just stepped down may no longer see the list."""
    if role_of(actor, organization.pk) in STAFF_ROLES:
        return redirect("organization-people", organization.slug)
    return redirect(organization)
