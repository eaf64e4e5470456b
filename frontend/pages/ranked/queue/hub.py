"""The page from which all ranked play starts."""

from dataclasses import dataclass
from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.visitors import current_player
from tournaments.players.models import Player
from tournaments.ranked.models import Ticket
from tournaments.ranked.queue import listings
from tournaments.ranked.queue.catalogue import Queue
from tournaments.ranked.queue.cooldowns import cooldown_of

NAMES_SHOWN = 6


@dataclass(frozen=True, slots=True)
class Row:
    queue: Queue
    waiters: list[listings.Waiter]
    viewer: Player | None

    @property
    def named(self) -> list[listings.Waiter]:
        return self.waiters[:NAMES_SHOWN]

    @property
    def unnamed(self) -> int:
        return len(self.waiters[NAMES_SHOWN:])

    @property
    def mine(self) -> Ticket | None:
        return next((one.ticket for one in self.waiters if one.ticket.player == self.viewer), None)

    @property
    def has_partner_come(self) -> bool:
        mine = self.mine
        pairs = {(one.ticket.pk, one.ticket.partner_id) for one in self.waiters}
        return mine is not None and (mine.partner_id, mine.pk) in pairs


@require_safe
def hub(request: HttpRequest) -> HttpResponse:
    return render_hub(request)


def render_hub(request: HttpRequest, **refused: str) -> HttpResponse:
    player = current_player(request) if request.user.is_authenticated else None
    rows = [Row(queue, waiters, player) for queue, waiters in listings.who_waits()]
    cooldown = cooldown_of(player) if player else None
    context = {
        "games": [(game, list(its)) for game, its in groupby(rows, lambda row: row.queue.game)],
        "hours": listings.coming_hours(),
        "invitations": listings.invitations_to(player) if player else [],
        "cooldown": cooldown,
        "may_queue": player is not None and cooldown is None,
        "is_waiting": any(row.mine for row in rows),
    }
    return render(request, "ranked/hub.html", context | refused)
