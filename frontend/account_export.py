"""All that the site holds about one person, as JSON. Other people appear in it nowhere."""

from collections.abc import Callable
from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import F

from frontend.links import absolute
from tournaments.events.actions.control.calls import calls_of
from tournaments.events.actions.entrants.claims import claims_of
from tournaments.events.actions.entrants.departures import (
    entries_of,
    entry_invitations_of,
    invitations_of,
    left_out_from,
    memberships_of,
)
from tournaments.events.models import ScoreReport
from tournaments.events.reads.bans import bans_of
from tournaments.fair_play.reports import fair_play_of
from tournaments.matches.models import Seat
from tournaments.matches.placings import placings
from tournaments.notices.inbox import read_notices
from tournaments.notices.opt_outs import wants_mail, wants_warnings
from tournaments.organizations.models import AuditEntry
from tournaments.players.models import Player, User
from tournaments.ranked.ladders.listings import ladder_data_of
from tournaments.ranked.queue.listings import queueing_of
from tournaments.ranked.seasons.listings import seasons_of
from tournaments.ratings.models import LedgerRow


def _player(player: Player) -> dict[str, Any]:
    return {"id": player.pk, "name": player.own_name, "created_at": player.created_at}


def _account(player: Player) -> dict[str, Any] | None:
    fields = ("username", "date_joined", "last_login", "is_superuser")
    account = User.objects.filter(player=player).values(*fields).first()
    addresses = EmailAddress.objects.filter(user=player.user).values("email", "verified")
    return {**account, "email_addresses": list(addresses)} if account else None


def _matches(player: Player) -> list[dict[str, Any]]:
    seats = Seat.objects.filter(player=player).select_related("match")
    return [
        _match(seat)
        for seat in seats.prefetch_related("match__results").order_by("match__created_at")
    ]


def _match(seat: Seat) -> dict[str, Any]:
    match, result = seat.match, seat.match.result
    return {
        "id": match.pk,
        "url": absolute(match.get_absolute_url()),
        "game": match.game,
        "options": match.options,
        "kind": match.kind,
        "status": match.status,
        "created_at": match.created_at,
        "ended_at": match.ended_at,
        "seat": seat.number,
        "place": result.places[seat.number - 1] if result else None,
        "score": result.scores[seat.number - 1] if result else None,
        "sides": [one.as_json() for one in placings(result, match.sides)] if result else None,
    }


def _ratings(player: Player) -> list[Any]:
    rows = LedgerRow.objects.filter(player=player).order_by("pool", "position")
    numbers = ("mu_before", "sigma_before", "mu", "sigma")
    return list(rows.values("match", *numbers, game=F("pool__game"), variant=F("pool__variant")))


def _tokens(player: Player) -> list[Any]:
    return list(player.tokens.values("name", "scopes", "created_at", "last_used_at", "expires_at"))


def _notices(player: Player) -> list[dict[str, Any]]:
    notices = read_notices(player.notices.order_by("pk"))
    return [{"text": notice["text"], "created_at": notice["created_at"]} for notice in notices]


def _bots(player: Player) -> list[dict[str, object]]:
    parts = ("player", "tokens", "matches", "ratings", "trophies", "fair_play", "entries")
    return [{name: SECTIONS[name](bot) for name in parts} for bot in player.bots.order_by("pk")]


SECTIONS: dict[str, Callable[[Player], object]] = {
    "player": _player,
    "account": _account,
    "former_names": lambda player: list(player.former_names.values("name", "event")),
    "tokens": _tokens,
    "bots": _bots,
    "notices": _notices,
    "wants_mail": wants_mail,
    "wants_ladder_warnings": wants_warnings,
    "matches": _matches,
    "ratings": _ratings,
    "trophies": lambda player: list(player.trophies.values("kind", "title", "rank", "won_at")),
    "fair_play": fair_play_of,
    "ranked_queue": queueing_of,
    "seasons": seasons_of,
    "entries": entries_of,
    "left_out": left_out_from,
    "score_reports": lambda player: list(
        ScoreReport.objects.filter(reported_by=player).values("table_match__match", "created_at")
    ),
    "logged_actions": lambda player: list(
        AuditEntry.objects.filter(actor=player).values("event", "action", "created_at")
    ),
    "personal_links": claims_of,
    "bans": bans_of,
    "referee_calls": calls_of,
    "organizations": memberships_of,
    "invitations": invitations_of,
    "event_invitations": entry_invitations_of,
    "ladders": ladder_data_of,
}


def everything_about(player: Player) -> dict[str, object]:
    return {name: section(player) for name, section in SECTIONS.items()}
