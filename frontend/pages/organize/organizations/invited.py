"""The invited person's side of an invitation."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from frontend.visitors import player_or_new_guest
from tournaments.organizations import invitations
from tournaments.organizations.models import Invitation, Organization


def by_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a POST uses it up, so that a chat program's preview does not."""
    invitation = invitations.invitation_by_link(secret)
    if invitation is None or request.method != "POST":
        return _offer(request, invitation)
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    return _welcome(request, invitations.accept_link(player_or_new_guest(request), secret))


@login_required
def by_name(request: HttpRequest, invitation_id: int) -> HttpResponse:
    actor = player_or_new_guest(request)
    invitation = invitations.open_invitations().filter(pk=invitation_id, invitee=actor).first()
    if invitation is None or request.method != "POST":
        return _offer(request, invitation)
    if "decline" in request.POST:
        invitations.decline_invitation(actor, invitation_id)
        messages.success(request, "You have declined the invitation.")
        return redirect("organize")
    return _welcome(request, invitations.accept_invitation(actor, invitation_id))


def _offer(request: HttpRequest, invitation: Invitation | None) -> HttpResponse:
    if invitation is None:
        return render(request, "organizations/invitation_gone.html", status=404)
    return render(request, "organizations/invitation.html", {"invitation": invitation})


def _welcome(request: HttpRequest, organization: Organization) -> HttpResponse:
    messages.success(request, f"You are now on the staff of {organization}.")
    return redirect("organize")
