"""The part of an event's page in which an owner enters their bots."""

from dataclasses import dataclass

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from frontend.held_codes import held_codes
from frontend.pages.events.access import find_event
from frontend.pages.events.overview import Overview
from frontend.visitors import current_player
from tournaments.events.actions.entrants.bot_entries import BotEntry, act_for_bot, bot_entries
from tournaments.events.reads.eligibility import admits_late_entry
from tournaments.events.reads.excerpt import Excerpt
from tournaments.formats.facts import Status
from tournaments.players.models import Player

_ENTER, _CHECK_IN = ("join", "Enter"), ("check-in", "Check in")
_RETURN, _WITHDRAW = ("return", "Bring back"), ("withdraw", "Withdraw")
_OUT = {
    Status.AWAY: ("Missed a table, and is not being paired", (_RETURN, _WITHDRAW)),
    Status.WITHDRAWN: ("Withdrawn", (_RETURN,)),
    Status.DISQUALIFIED: ("Disqualified", ()),
}


@dataclass(frozen=True, slots=True)
class OwnBot:
    bot: Player
    state: str
    steps: tuple[tuple[str, str], ...]
    """Each with the words on its button."""


def own_bots(page: Overview) -> list[OwnBot]:
    event = page.event
    if not (event.admits_bot_accounts and page.viewer) or event.is_over:
        return []
    return [_describe(page, one) for one in bot_entries(page.viewer, event)]


def _describe(page: Overview, own: BotEntry) -> OwnBot:
    event, entry = page.event, own.entry
    if entry is None:
        is_open = not (event.is_yet_to_open or event.has_closed)
        if is_open and (event.is_scheduled or admits_late_entry(page.view)):
            return OwnBot(own.bot, "Not entered", (_ENTER,))
        return OwnBot(own.bot, "Not entered, and registration is not open", ())
    excerpt = Excerpt(event, entries=[entry.pk])
    if (status := excerpt.status_of(excerpt.roster[entry.pk])) in _OUT:
        return OwnBot(own.bot, *_OUT[status])
    state = "Entered"
    if entry.is_waiting:
        state = "Waits for approval" if entry.is_pending else "On the waitlist"
    if event.is_scheduled and event.check_in_at and not entry.checked_in_at:
        steps = (_CHECK_IN, _WITHDRAW) if event.is_checking_in else (_WITHDRAW,)
        return OwnBot(own.bot, f"{state}, and has yet to check in", steps)
    return OwnBot(own.bot, state, (_WITHDRAW,))


@require_POST
@login_required
def act(request: HttpRequest, event_id: str, bot_id: int) -> HttpResponse:
    event, actor = find_event(request, event_id), current_player(request)
    if actor is None or not actor.bots.filter(pk=bot_id).exists():
        raise Http404
    act_for_bot(actor, event.pk, bot_id, request.POST.get("step", ""), codes=held_codes(request))
    return redirect(event)
