"""Creating an organization, its settings, and its log."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from frontend.pages.organize.organizations.access import for_roles, render_tab
from frontend.pages.organize.organizations.forms import OrganizationForm
from frontend.pages.paging import page_of
from frontend.refusals import refusals_in
from frontend.visitors import player_or_new_guest
from tournaments.organizations import audit, founding
from tournaments.organizations.models import Organization
from tournaments.organizations.roles import STAFF_ROLES, Role
from tournaments.players.models import Player

LOG_PAGE_SIZE = 50


@login_required
def create(request: HttpRequest) -> HttpResponse:
    form = OrganizationForm(request.POST or None)
    if form.is_valid():
        with refusals_in(form):
            actor = player_or_new_guest(request)
            return redirect(founding.create_organization(actor, **form.cleaned_data))
    return render(request, "organizations/new.html", {"form": form})


@for_roles(Role.OWNER)
def edit(request: HttpRequest, actor: Player, organization: Organization) -> HttpResponse:
    form = OrganizationForm(
        request.POST or None,
        initial={field: getattr(organization, field) for field in OrganizationForm.base_fields},
        is_personal=organization.personal_of_id is not None,
    )
    if form.is_valid():
        with refusals_in(form):
            edited = founding.edit_organization(actor, organization.pk, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect(edited)
    return render_tab(request, organization, "organizations/edit.html", {"form": form})


@require_safe
@for_roles(*STAFF_ROLES)
def log(request: HttpRequest, actor: Player, organization: Organization) -> HttpResponse:
    # An event is fetched apart, since a discarded draft's entries outlive it.
    entries = organization.audit_entries.select_related("actor").prefetch_related("event")
    page = page_of(request, entries.order_by("-pk"), LOG_PAGE_SIZE)
    context = {"page": page, "lines": audit.read(page)}
    return render_tab(request, organization, "organizations/log.html", context)
