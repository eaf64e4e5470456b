"""Those who had an entry and got no place, and the reason that they can always look up."""

from collections.abc import Sequence

from tournaments.core import clock
from tournaments.events.models import Event, LeftOut
from tournaments.events.reads.lineups import Lineup
from tournaments.organizations import audit
from tournaments.players.lookalikes import same_name
from tournaments.players.models import Player

Reason = LeftOut.Reason

_LOGGED = {
    Reason.NOT_CHECKED_IN: "Left out {who}, who had not checked in.",
    Reason.NO_PLACE: "Left out {who}, for whom no place came free.",
    Reason.NOT_APPROVED: "Left out {who}, whose entry was not approved in time.",
}
_EXPLAINED = {
    Reason.NOT_CHECKED_IN: "The event started without you, because you had not checked in.",
    Reason.NO_PLACE: "You were on the waitlist, and no place came free in time.",
    Reason.NOT_APPROVED: "You asked to join, but no organizer approved it in time.",
}


def note(event: Event, teams: Sequence[Lineup], reason: Reason) -> None:
    """The caller holds the lock, and deletes the entries."""
    now = clock.now()
    rows = [
        LeftOut(
            event=event,
            player=player,
            name=player.name,
            former_entry=team.id,
            reason=reason,
            created_at=now,
        )
        for team in teams
        for player in team.people
        if not player.deleted_at
    ]
    if rows:
        LeftOut.objects.bulk_create(rows)
        audit.record(
            None, event, "entry-left-out", _LOGGED[reason], who=[one.player for one in rows]
        )


def left_out_of(event: Event) -> list[LeftOut]:
    rows = event.left_out.filter(player__deleted_at=None).select_related("player")
    return list(rows.order_by("pk")) if event.started_at else []


def guest_called(event: Event, name: str) -> Player | None:
    """For an organizer who types the name of someone who was left out, and means them."""
    guests = (one for one in left_out_of(event) if one.player.is_guest)
    return next((one.as_entered() for one in guests if same_name(one.name, name)), None)


def explain(missed: LeftOut) -> str:
    """To the person themself."""
    advice = "" if missed.event.is_over else " Ask the organizer to let you back in."
    return _EXPLAINED[Reason(missed.reason)] + advice


def reason_for(player: Player | None, event: Event) -> str:
    """Empty for anyone who was not left out."""
    missed = event.left_out.filter(player=player).first() if player and event.started_at else None
    return explain(missed) if missed else ""
