"""Penalties and disqualifications. Each needs a reason, is public, and can be revoked."""

from dataclasses import dataclass, field
from decimal import Decimal

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.events import news
from tournaments.events.decisions import own_tables, presence
from tournaments.events.decisions.change import Change, RulingOnEntry
from tournaments.events.decisions.draft import Draft
from tournaments.events.models import Decision, Event, Sanction, Stage
from tournaments.events.news import News
from tournaments.events.reads.bans import bans_for
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.record import Record
from tournaments.events.rights import require_referee
from tournaments.formats.facts import Status
from tournaments.messages import Message, Wording
from tournaments.organizations.roles import STAFF_ROLES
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


@dataclass(frozen=True)
class Penalty(RulingOnEntry):
    """Takes points off in the last stage that was drawn with the entry in it."""

    points: Decimal

    kind = Decision.Kind.PENALTY
    needs_reason = True

    def make(self, draft: Draft) -> None:
        team, stage = _placed(draft, self.entry_id)
        if self.undoes and self.undoes.sanction:
            stage = self.undoes.sanction.stage
        if "scoring" not in stage.format.fields:
            message = "This stage has no points. Adjudicate the match or disqualify instead."
            raise Refusal("no_points", message)
        points = self.points
        if not (points.is_finite() and 0 < points <= MOST_POINTS and points == round(points, 2)):
            message = f"Take off from 0.01 to {MOST_POINTS} points, such as 1 or 0.5."
            raise Refusal("bad_points", message)
        draft.notes += [
            f"This comes on top of a penalty of {one.size}, which was given for: {one.reason}"
            for one in draft.sanctions
            if one.is_penalty and (one.entry_id, one.stage_id) == (team.id, stage.pk)
        ]
        sanction = _impose(draft, team, stage, Sanction.Kind.PENALTY, points)
        draft.title = f"Give {team.name} a penalty of {sanction.size}"

    def announce(self, draft: Draft) -> None:
        team, sanction = draft.roster[self.entry_id], _sanction_of(draft.decision)
        text = "Gave {who} a penalty of {size}."
        draft.log("penalty-given", text, who=team.players, size=sanction.size)
        word = _PENALTY(count=float(self.points), event=draft.event.name, reason=draft.reason)
        _tell(draft, team, word)


@dataclass(frozen=True)
class Disqualification(RulingOnEntry):
    """The entry forfeits a match that is on, and ranks last."""

    kind = Decision.Kind.DISQUALIFICATION
    needs_reason = True

    def authorize(self, actor: Player, record: Record) -> None:
        require_referee(actor, record.event)
        own_tables.require_may_remove(actor, record, {self.entry_id}, STAFF_ROLES)

    def make(self, draft: Draft) -> None:
        team, stage = _placed(draft, self.entry_id)
        if team.entry.status == Status.DISQUALIFIED:
            raise Refusal("disqualified", f"{team.name} has already been disqualified.")
        draft.title = f"Disqualify {team.name}"
        draft.notes.append(f"{team.name} is not seated again, ranks last and wins nothing.")
        _impose(draft, team, stage, Sanction.Kind.DISQUALIFICATION, Decimal(0))
        presence.leave(draft, team, Status.DISQUALIFIED)

    def announce(self, draft: Draft) -> None:
        team = draft.roster[self.entry_id]
        own_tables.log_removal(draft.actor, draft.before, {team.id})
        draft.log("entry-disqualified", "Disqualified {who}.", who=team.players)
        _tell(draft, team, _DISQUALIFIED(event=draft.event.name, reason=draft.reason))


@dataclass(frozen=True)
class Revocation(Change):
    """The undo of a penalty or a disqualification."""

    undoes: Decision = field(kw_only=True)

    kind = Decision.Kind.REVOCATION
    needs_reason = True

    def authorize(self, actor: Player, record: Record) -> None:
        require_referee(actor, record.event)
        team = record.roster[_sanction_of(self.undoes).entry_id]
        own_tables.require_not_own_sanction(actor, record.event, team)

    def make(self, draft: Draft) -> None:
        sanction = draft.decision.sanction = _sanction_of(self.undoes)
        team, stage = _placed(draft, sanction.entry_id)
        draft.title = f"Revoke {team.name}'s {_name_of(sanction)}"
        draft.sanctions = [one for one in draft.sanctions if one != sanction]
        draft.change([sanction], revoked_at=clock.now())
        if sanction.is_penalty:
            return
        former = presence.former_presence(self.undoes, team.id)
        if _is_banned(draft.event, team):
            former = former._replace(status=Status.WITHDRAWN, has_missed=False)
            draft.notes.append(f"{team.name} stays out, since this lifts no ban.")
        presence.put_back(draft, team, former)
        presence.require_room(draft)
        if draft.comes_back(team.id):
            draft.redraws_round_in = stage

    def announce(self, draft: Draft) -> None:
        sanction, name = _sanction_of(self.undoes), draft.event.name
        team = draft.roster[sanction.entry_id]
        text = "Revoked {who}'s {what}."
        draft.log(f"{sanction.kind}-revoked", text, who=team.players, what=_name_of(sanction))
        if sanction.is_penalty:
            _tell(draft, team, _PENALTY_REVOKED(count=float(sanction.points), event=name))
        else:
            _tell(draft, team, _REQUALIFIED(event=name))


def revocation_of(event: Event, sanction_id: int) -> Revocation:
    given = event.decisions.filter(sanction=sanction_id).exclude(kind=Decision.Kind.REVOCATION)
    if decision := given.first():
        return Revocation(undoes=decision)
    raise Refusal("already_revoked", "That has already been revoked.")


def reimposition_of(revocation: Decision) -> Change:
    sanction = _sanction_of(revocation)
    if sanction.is_penalty:
        return Penalty(sanction.entry_id, sanction.points, undoes=revocation)
    return Disqualification(sanction.entry_id, undoes=revocation)


def _placed(draft: Draft, entry_id: int) -> tuple[Lineup, Stage]:
    if draft.event.status not in (Event.Status.RUNNING, Event.Status.FINISHED):
        message = "This event has no standings. Before the start, remove or ban the entrant."
        raise Refusal("no_standings", message)
    if stage := presence.last_stage(draft, entry_id):
        return draft.roster[entry_id], stage
    raise Refusal("not_entered", "That entrant is not playing in this event.")


def _impose(
    draft: Draft, team: Lineup, stage: Stage, kind: Sanction.Kind, points: Decimal
) -> Sanction:
    sanction = Sanction(
        event_id=draft.event.pk,
        entry_id=team.id,
        stage_id=stage.pk,
        kind=kind,
        points=points,
        reason=draft.reason,
        created_at=clock.now(),
    )
    draft.sanctions.append(sanction)
    draft.forget_derived()

    def store() -> None:
        sanction.save()
        draft.decision.sanction = sanction

    draft.later(store)
    return sanction


def _sanction_of(decision: Decision) -> Sanction:
    assert decision.sanction, "This kind of decision is about a sanction."
    return decision.sanction


def _name_of(sanction: Sanction) -> str:
    return f"penalty of {sanction.size}" if sanction.is_penalty else "disqualification"


def _is_banned(event: Event, team: Lineup) -> bool:
    """A ban that came after the event's end has no bearing on it."""
    bans = bans_for(event).filter(player__in=team.players).values_list("created_at", flat=True)
    moments = (*bans, *(player.banned_at for player in team.players if player.banned_at))
    return any(event.ended_at is None or moment < event.ended_at for moment in moments)


def _tell(draft: Draft, team: Lineup, word: Message) -> None:
    news.tell(draft.event, [(team, News(KIND, word))], replacing=[KIND, "event-finished"])
