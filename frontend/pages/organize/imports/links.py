"""The organizer's pages of personal links: the list, one person's, and the cards to print."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from frontend.costly import postponed
from frontend.pages.events.access import for_organizers
from games.refusal import Refusal
from tournaments.events.actions.entrants.claim_letters import change_address, unmailed
from tournaments.events.actions.entrants.claims import (
    listed_claims,
    place_of_person,
    places_of,
    reissue_claim,
    usable_claims,
)
from tournaments.events.models import Event
from tournaments.language import counted
from tournaments.notices import approval
from tournaments.notices.models import MailState
from tournaments.players.models import Player

PAGE_SIZE = 240
"""Twenty full sheets of cards."""
ROWS_A_CARD = 25
"""A QR code takes as long to draw as that many rows take to read."""


@require_safe
@for_organizers
def overview(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    listed, usable = listed_claims(event), usable_claims(event)
    ended = usable.filter(letter__isnull=False, letter__due_at=None)
    context = {
        "event": event,
        "paged": places_of(event, listed).page(PAGE_SIZE, request.GET.get("page")),
        "unused": usable.count(),
        "unmailed": 0 if event.is_draft or event.is_over else unmailed(event).count(),
        "is_mailing": listed.filter(
            letter__mail_state__gt="", letter__due_at__isnull=False
        ).exists(),
        "undelivered": ended.exclude(
            letter__mail_state__in=["", MailState.WAITING, MailState.SENT]
        ).count(),
        "mail_obstacle": approval.obstacle(actor),
    }
    return render(request, "imports/links.html", context)


@require_safe
@for_organizers
def cards(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    paged = places_of(event, usable_claims(event)).page(PAGE_SIZE, request.GET.get("page"))
    later = postponed(request, event, more_rows=len(paged) * ROWS_A_CARD)
    return later or render(request, "imports/cards.html", {"event": event, "paged": paged})


@require_safe
@for_organizers
def one_link(request: HttpRequest, actor: Player, event: Event, player_id: int) -> HttpResponse:
    return _one_link(request, event, player_id)


def _one_link(request: HttpRequest, event: Event, player_id: int) -> HttpResponse:
    if place := place_of_person(event, player_id):
        return render(request, "imports/link.html", {"event": event, "place": place})
    messages.info(request, "That place has since been claimed or given up.")
    return redirect("event-claims", event.pk)


@require_POST
@for_organizers
def reissue(request: HttpRequest, actor: Player, event: Event, player_id: int) -> HttpResponse:
    claim = reissue_claim(actor, event.pk, player_id, take_back="take_back" in request.POST)
    messages.success(request, "Here is the new link. No earlier one works.")
    return redirect("event-claim-link", event.pk, claim.player_id)


@require_POST
@for_organizers
def readdress(request: HttpRequest, actor: Player, event: Event, player_id: int) -> HttpResponse:
    try:
        change_address(actor, event.pk, player_id, request.POST.get("email", ""))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return _one_link(request, event, player_id)
    messages.success(request, "The address is saved.")
    return redirect("event-claim-link", event.pk, player_id)


def mailed(result: int, **_: object) -> str:
    mailing = counted(result, "Mailing {n} link.", "Mailing {n} links.")
    return f"{mailing} The list shows how each one went."
