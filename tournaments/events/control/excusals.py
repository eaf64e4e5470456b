"""Lets an entrant sit out the next round of a Swiss, for half a point."""

from games.refusal import Refusal
from tournaments.events import audit
from tournaments.events.changes import changing, make_due, require_running
from tournaments.events.entrants.registration import GONE
from tournaments.events.entrants.selection import inform
from tournaments.events.models import Seeding
from tournaments.events.news import News
from tournaments.events.organizations.roles import require_referee
from tournaments.events.record import Record
from tournaments.messages import Wording
from tournaments.players.models import Player

_EXCUSED = Wording("entry.excused", "You sit out round {number} of {event}, for half a point.")
_PUT_BACK = Wording("entry.excusal-undone", "You play round {number} of {event} after all.")


def excusable_round(record: Record, entry_id: int) -> tuple[Seeding, int] | None:
    """The entry's place in the stage that is on and the next round to be drawn, if it may."""
    stage = record.current
    seeding = next((one for one in record.seedings(stage) if one.entry_id == entry_id), None)
    if not (record.event.is_running and stage.format.may_excuse and seeding):
        return None
    facts = record.facts_of(stage)
    is_last = facts.rounds_drawn >= (stage.format.planned_rounds(facts) or 0)
    if is_last or facts.by_id[entry_id].status in GONE:
        return None
    return seeding, facts.rounds_drawn + 1


def excuse_entry(
    actor: Player, event_id: str, entry_id: int, round_number: int, *, is_excused: bool = True
) -> None:
    """`round_number` is the one that the actor saw as the next, which may have been drawn since."""
    with changing(event_id) as event:
        require_referee(actor, event)
        require_running(event)
        record = Record(event)
        seeding, number = excusable_round(record, entry_id) or (None, None)
        if seeding is None or number != round_number:
            message = "Only someone who is in a Swiss can sit out a round, and before it is drawn."
            raise Refusal("not_excusable", message)
        if (number in seeding.excused_rounds) == is_excused:
            return
        seeding.excused_rounds = sorted({round_number} ^ set(seeding.excused_rounds))
        seeding.save(update_fields=["excused_rounds"])
        if is_excused:
            action, text = "entry-excused", "Excused {who} from round {number}."
            word = _EXCUSED(number=round_number, event=event.name)
        else:
            action, text = "excusal-undone", "Put {who} back into round {number}."
            word = _PUT_BACK(number=round_number, event=event.name)
        team = record.roster[entry_id]
        audit.record(
            actor, event, action, text, who=team.players, number=round_number, is_public=True
        )
        inform(event, [team], News("event-excused", word), is_aside=True)
        make_due(event.pk)
