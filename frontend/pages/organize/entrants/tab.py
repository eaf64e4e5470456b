"""The Entrants tab. Its script asks with `X-Fragment`, and is sent the list alone."""

from collections.abc import Callable, Collection
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from frontend.pages.events.access import for_organizers, for_referees
from frontend.pages.organize.entrants.forms import whole_number
from frontend.pages.organize.entrants.rows import filters_for, read_rows
from frontend.refusals import View
from games.bots import LEVELS
from games.refusal import Refusal
from tournaments.events.actions.entrants import admissions, bans, join_codes, seeding
from tournaments.events.actions.entrants.admissions import withdraw_invitation
from tournaments.events.entries import entry_invitations, left_out
from tournaments.events.models import EntryInvitation, Event
from tournaments.events.reads.bans import bans_for
from tournaments.events.reads.lineups import Lineup
from tournaments.events.rights import may_organize
from tournaments.formats.wording import counted
from tournaments.players.models import Player

Action = Callable[[HttpRequest, Player, Event], str]
"""It returns what to say of its success."""
OnEntries = Callable[[Player, str, Collection[int]], list[Lineup]]


@require_safe
@never_cache
@for_referees
def entrants(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    return _show(request, actor, event)


def _show(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    rows, is_organizer = read_rows(event), may_organize(actor, event)
    context = {
        "event": event,
        "rows": rows,
        "filters": filters_for(event, rows),
        "placed": sum(row.holds_place for row in rows),
        "has_hand_seeds": any(row.team.entry.hand_seed for row in rows),
        "is_organizer": is_organizer,
        "bans": bans_for(event) if is_organizer else (),
        "invitations": entry_invitations.invitations_to(event),
        "left_out": left_out.left_out_of(event),
        "levels": LEVELS,
    }
    name = "fragment" if "X-Fragment" in request.headers else "tab"
    return render(request, f"entrants/{name}.html", context)


def _on_the_tab(action: Action) -> View:
    """A refusal shows the tab again with what was typed."""

    @wraps(action)
    def view(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
        try:
            messages.success(request, action(request, actor, event))
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return _show(request, actor, event)
        return redirect("event-entrants", event.pk)

    return view


def on_entries(service: OnEntries, done: str, guard: Callable[[View], View]) -> View:
    """A view for a row's own button, which sends `only`, and for the ticked rows."""

    def action(request: HttpRequest, actor: Player, event: Event) -> str:
        given = request.POST.getlist("only") or request.POST.getlist("entry")
        teams = service(actor, event.pk, [whole_number(entry) for entry in given])
        if not teams:
            return "Nothing needed changing."
        return f"{done} {teams[0].name if len(teams) == 1 else counted(len(teams), 'entrant')}."

    return require_POST(guard(_on_the_tab(action)))


@require_POST
@for_organizers
@_on_the_tab
def add(request: HttpRequest, actor: Player, event: Event) -> str:
    team = admissions.add_entrant(actor, event.pk, request.POST.get("who", ""))
    if isinstance(team, EntryInvitation):
        told = " They will be told when you publish." if event.is_draft else ""
        return f"Invited {team.player}, who is in the event once they accept.{told}"
    if team.entry.is_waiting:
        return f"Added {team.name} to the waitlist."
    return f"Added {team.name}.{' They play from the next draw.' if event.is_running else ''}"


@require_POST
@for_organizers
@_on_the_tab
def uninvite(request: HttpRequest, actor: Player, event: Event) -> str:
    player_id = whole_number(request.POST.get("player", ""))
    withdraw_invitation(actor, event.pk, player_id)
    return "The invitation is taken back."


@require_POST
@for_organizers
@_on_the_tab
def let_in(request: HttpRequest, actor: Player, event: Event) -> str:
    team = admissions.let_back_in(actor, event.pk, whole_number(request.POST.get("player", "")))
    return f"{team.name} is back in, from the next draw on."


@require_POST
@for_organizers
@_on_the_tab
def fill(request: HttpRequest, actor: Player, event: Event) -> str:
    size = whole_number(request.POST.get("size", ""))
    added = admissions.fill_with_bots(actor, event.pk, request.POST.get("level", ""), size)
    return f"Added {counted(added, 'bot' if event.team_size == 1 else 'bot team')}."


@require_POST
@for_organizers
@_on_the_tab
def seed_by_rating(request: HttpRequest, actor: Player, event: Event) -> str:
    seeding.seed_by_rating(actor, event.pk)
    return "Everyone is seeded by rating."


@require_POST
@for_organizers
@_on_the_tab
def replace_code(request: HttpRequest, actor: Player, event: Event) -> str:
    join_codes.replace_join_code(actor, event.pk)
    return "There is a new code. The old one no longer works."


@require_POST
@for_organizers
@_on_the_tab
def unban(request: HttpRequest, actor: Player, event: Event) -> str:
    bans.unban_player(actor, event.pk, whole_number(request.POST.get("player", "")))
    return "The ban is lifted."
