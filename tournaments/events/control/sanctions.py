"""Disqualifications and penalties. Each needs a reason, is public, and can be revoked."""

from decimal import Decimal

from games.refusal import Refusal
from tournaments import clock
from tournaments.events import audit, news
from tournaments.events.changes import changing, make_due
from tournaments.events.entrants.leaving import forfeit
from tournaments.events.entrants.registration import GONE, free_places
from tournaments.events.entrants.roster import Lineup, read_roster
from tournaments.events.models import Event, Sanction, Seeding
from tournaments.events.news import News
from tournaments.events.organizations.bans import bans_for
from tournaments.events.organizations.roles import STAFF_ROLES, require_referee
from tournaments.events.record import Record
from tournaments.events.results import own_tables
from tournaments.formats.facts import Status
from tournaments.messages import Message, Wording
from tournaments.players.models import Player

MOST_POINTS = 100
KIND = "event-sanction"

_DISQUALIFIED = Wording("sanction.disqualified", "You are disqualified from {event}: {reason}")
_PENALTY = Wording(
    "sanction.penalty",
    "You have a penalty of {count} point in {event}: {reason}",
    "You have a penalty of {count} points in {event}: {reason}",
)
_PENALTY_REVOKED = Wording(
    "sanction.penalty-revoked",
    "Your penalty of {count} point in {event} is revoked.",
    "Your penalty of {count} points in {event} is revoked.",
)
_REQUALIFIED = Wording(
    "sanction.disqualification-revoked", "Your disqualification in {event} is revoked."
)


def disqualify(actor: Player, event_id: str, entry_id: int, reason: str) -> Sanction:
    """The entry forfeits a match that is on and ranks last. Its opponents keep their results."""
    with changing(event_id) as event:
        require_referee(actor, event)
        team, seeding = _seeded(event, entry_id)
        reason = audit.require_reason(reason)
        if team.entry.status == Status.DISQUALIFIED:
            raise Refusal("disqualified", f"{team.name} has already been disqualified.")
        own_tables.note_removal(actor, event, {team.id}, STAFF_ROLES)
        sanction = event.sanctions.create(
            entry=team.entry,
            stage=seeding.stage,
            kind=Sanction.Kind.DISQUALIFICATION,
            reason=reason,
            former_status=team.entry.status,
            created_at=clock.now(),
        )
        _set_status(team, seeding, Status.DISQUALIFIED)
        forfeit(Record(event), {team.id}, actor)
        said = "Disqualified {who}."
        audit.record(
            actor,
            event,
            "entry-disqualified",
            said,
            who=team.players,
            reason=reason,
            is_public=True,
        )
        _follow_up(event, team, _DISQUALIFIED(event=event.name, reason=reason))
        return sanction


def give_penalty(
    actor: Player, event_id: str, entry_id: int, points: Decimal, reason: str
) -> Sanction:
    """Takes points off in the latest stage that the entry has reached."""
    with changing(event_id) as event:
        require_referee(actor, event)
        team, seeding = _seeded(event, entry_id)
        if "scoring" not in seeding.stage.format.fields:
            message = "This stage has no points. Adjudicate the match or disqualify instead."
            raise Refusal("no_points", message)
        if not (points.is_finite() and 0 < points <= MOST_POINTS and points == round(points, 2)):
            message = f"Take off from 0.01 to {MOST_POINTS} points, such as 1 or 0.5."
            raise Refusal("bad_points", message)
        sanction = event.sanctions.create(
            entry=team.entry,
            stage=seeding.stage,
            kind=Sanction.Kind.PENALTY,
            points=points,
            reason=audit.require_reason(reason),
            created_at=clock.now(),
        )
        size = sanction.size
        audit.record(
            actor,
            event,
            "penalty-given",
            "Gave {who} a penalty of {size}.",
            who=team.players,
            size=size,
            reason=sanction.reason,
            is_public=True,
        )
        word = _PENALTY(count=float(points), event=event.name, reason=sanction.reason)
        _follow_up(event, team, word)
        return sanction


def revoke_sanction(actor: Player, event_id: str, sanction_id: int, reason: str) -> None:
    """A match that a disqualification forfeited stays lost until its result is corrected."""
    with changing(event_id) as event:
        require_referee(actor, event)
        sanction = event.sanctions.filter(pk=sanction_id, revoked_at=None).first()
        if sanction is None:
            raise Refusal("already_revoked", "That has already been revoked.")
        team, seeding = _seeded(event, sanction.entry_id)
        own_tables.require_not_own_sanction(actor, event, team)
        reason = audit.require_reason(reason)
        sanction.revoked_at = clock.now()
        sanction.save(update_fields=["revoked_at"])
        if sanction.is_penalty:
            what = f"penalty of {sanction.size}"
            word = _PENALTY_REVOKED(count=float(sanction.points or 0), event=event.name)
        else:
            what, word = "disqualification", _REQUALIFIED(event=event.name)
            _take_back(event, team, seeding, _status_after(sanction, team))
        audit.record(
            actor,
            event,
            f"{sanction.kind}-revoked",
            "Revoked {who}'s {what}.",
            who=team.players,
            what=what,
            reason=reason,
            is_public=True,
        )
        _follow_up(event, team, word)


def _seeded(event: Event, entry_id: int) -> tuple[Lineup, Seeding]:
    """The entry, and its place in the latest stage that it has reached."""
    if event.status not in (Event.Status.RUNNING, Event.Status.FINISHED):
        message = "This event has no standings. Before the start, remove or ban the entrant."
        raise Refusal("no_standings", message)
    seedings = Seeding.objects.filter(stage__event=event, entry=entry_id, replaced_by=None)
    if seeding := seedings.select_related("stage").order_by("stage__number").last():
        return read_roster(event)[entry_id], seeding
    raise Refusal("not_entered", "That entrant is not playing in this event.")


def _status_after(sanction: Sanction, team: Lineup) -> Status:
    """Revoking it lifts no ban."""
    event = sanction.event
    is_banned = bans_for(event).filter(player__in=team.players).exists() or any(
        player.banned_at for player in team.players
    )
    if event.is_running and is_banned:
        return Status.WITHDRAWN
    return Status(sanction.former_status)


def _take_back(event: Event, team: Lineup, seeding: Seeding, status: Status) -> None:
    if event.is_running and status not in GONE and free_places(event) < 1:
        message = "Someone else has taken the place. An organizer must first allow more entrants."
        raise Refusal("event_full", message)
    team.entry.back_at = clock.now()  # Or the forfeit would count as a missed table.
    _set_status(team, seeding, status)


def _set_status(team: Lineup, seeding: Seeding, status: Status) -> None:
    team.entry.status = status
    team.entry.save(update_fields=["status", "back_at"])
    if seeding.closing_status:
        seeding.closing_status = status
        seeding.save(update_fields=["closing_status"])


def _follow_up(event: Event, team: Lineup, word: Message) -> None:
    """The driver fills a place that has come free and, after the end, ranks everyone again."""
    news.tell(event, [(team, News(KIND, word))], replacing=[KIND, "event-finished"])
    make_due(event.pk)
