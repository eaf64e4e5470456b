"""An entry's status in a draft, and enough of the one before to put it back."""

from datetime import datetime
from typing import NamedTuple

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.events.decisions.draft import Draft
from tournaments.events.models import Decision, Seeding, Stage
from tournaments.events.reads.eligibility import free_places
from tournaments.events.reads.excerpt import Excerpt
from tournaments.events.reads.lineups import Lineup
from tournaments.formats.facts import Status


class Presence(NamedTuple):
    status: str
    """As someone decided it."""
    has_missed: bool = False
    """They were away for having missed a table."""
    closing_status: str = ""
    """In their last stage, if that had ended."""
    withdrawn_by: int | None = None
    back_at: str | None = None


def former_presence(decision: Decision, entry_id: int) -> Presence:
    return Presence(**decision.former["presence"][str(entry_id)])


def leave(draft: Draft, team: Lineup, status: Status) -> None:
    """Withdrawing changes nothing in a stage that has ended, but a disqualification does."""
    remember(draft, team)
    draft.change([team.entry], status=status)
    if status is Status.DISQUALIFIED:
        _close_as(draft, team, status)


def come_back(draft: Draft, team: Lineup) -> None:
    put_back(draft, team, Presence(Status.PRESENT))


def put_back(draft: Draft, team: Lineup, former: Presence) -> None:
    remember(draft, team)
    back_at: datetime | None = clock.now()  # Or a forfeit meanwhile would count as a missed table.
    if former.has_missed:
        back_at = datetime.fromisoformat(former.back_at) if former.back_at else None
    draft.change(
        [team.entry], status=former.status, withdrawn_by_id=former.withdrawn_by, back_at=back_at
    )
    status = Status.AWAY if former.has_missed else former.status
    _close_as(draft, team, former.closing_status or status)


def last_stage(record: Excerpt, entry_id: int) -> Stage | None:
    """Of those that are drawn. The field of one that is not still follows from that one."""
    seeding = _last_seeding(record, entry_id)
    return next((one for one in record.stages if seeding and one.pk == seeding.stage_id), None)


def require_room(draft: Draft) -> None:
    """For those whom the draft brings back."""
    coming = sum(map(draft.comes_back, draft.decision.entries))
    if coming and draft.event.is_running and free_places(draft.event) < coming:
        message = "Someone else has taken the place. An organizer must first allow more entrants."
        raise Refusal("event_full", message)


def remember(draft: Draft, team: Lineup) -> None:
    """The first call for an entry counts, so that an undo goes back to before the decision."""
    if team.id in draft.decision.entries:
        return
    before = draft.before
    entry, seeding = before.roster[team.id].entry, _last_seeding(before, team.id)
    stage, status = last_stage(before, team.id), before.status_of(before.roster[team.id])
    is_sealed = stage is not None and before.is_sealed(stage)
    former = Presence(
        entry.status,
        has_missed=entry.status == Status.PRESENT and status is Status.AWAY,
        closing_status=seeding.closing_status if seeding and is_sealed else "",
        withdrawn_by=entry.withdrawn_by_id,
        back_at=entry.back_at.isoformat() if entry.back_at else None,
    )
    draft.decision.former.setdefault("presence", {})[str(team.id)] = former._asdict()
    draft.decision.entries.append(team.id)


def _close_as(draft: Draft, team: Lineup, status: str) -> None:
    seeding = _last_seeding(draft, team.id)
    if seeding and seeding.closing_status:
        draft.change([seeding], closing_status=status)


def _last_seeding(record: Excerpt, entry_id: int) -> Seeding | None:
    own = {one.stage_id: one for one in record.stored_seedings if one.entry_id == entry_id}
    stages = (stage for stage in reversed(record.reached) if not record.has_open_field(stage))
    return next((own[stage.pk] for stage in stages if stage.pk in own), None)
