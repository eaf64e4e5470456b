"""Lets an entrant sit out the next round of a Swiss, for half a point."""

from dataclasses import dataclass

from games.refusal import Refusal
from tournaments.events.changes import require_running
from tournaments.events.decisions.change import RulingOnEntry
from tournaments.events.decisions.draft import Draft
from tournaments.events.entries.selection import inform
from tournaments.events.models import Decision
from tournaments.events.models.decisions import Former
from tournaments.events.reads.excerpt import Excerpt
from tournaments.messages import Wording

_EXCUSED = Wording("entry.excused", "You sit out round {number} of {event}, for half a point.")
_PUT_BACK = Wording(
    "entry.excusal-undone", "You are no longer excused from round {number} of {event}."
)
_TOO_LATE = "Only someone who is in a Swiss can sit out a round, and before it is drawn."


def excusable_round(record: Excerpt, entry_id: int) -> int | None:
    """The next round to be drawn in the stage that is on, if the entry may sit it out."""
    stage = record.current
    if not (record.event.is_running and stage.format.may_excuse):
        return None
    facts, entrant = record.extent_of(stage), record.facts_of(stage).by_id.get(entry_id)
    is_last = facts.rounds_drawn >= (stage.format.planned_rounds(facts) or 0)
    return None if is_last or entrant is None or not entrant.may_come else facts.rounds_drawn + 1


@dataclass(frozen=True)
class Excusal(RulingOnEntry):
    round_number: int
    """The one that the actor saw as the next, which may have been drawn since."""
    is_excused: bool = True

    kind = Decision.Kind.EXCUSAL

    def make(self, draft: Draft) -> None:
        number, stage = self.round_number, draft.current
        if self.undoes:
            stage = draft.stages[self.undoes.former["stage"] - 1]
        else:
            require_running(draft.event)
            if excusable_round(draft, self.entry_id) != number:
                raise Refusal("not_excusable", _TOO_LATE)
        own = (one for one in draft.stored_seedings if one.entry_id == self.entry_id)
        seeding = next((one for one in own if one.stage_id == stage.pk), None)
        drawn = (table for table in draft.tables[stage.pk] if table.round.number == number)
        if seeding is None or any(self.entry_id in draft.sides[table.pk] for table in drawn):
            raise Refusal("not_excusable", _TOO_LATE)
        name, rounds = draft.names[self.entry_id], set(seeding.excused_rounds)
        if (number in rounds) == self.is_excused:
            raise Refusal("no_change", f"That is how round {number} stands for {name} already.")
        draft.change([seeding], excused_rounds=sorted(rounds ^ {number}))
        draft.decision.entries = [self.entry_id]
        draft.decision.former = Former(stage=stage.number, round=number, excused=number in rounds)
        if self.is_excused:
            draft.title = f"Excuse {name} from round {number}"
            draft.notes.append(f"{name} is not drawn in round {number}, and gets half a point.")
        else:
            draft.title = f"Put {name} back into round {number}"
            draft.notes.append(f"{name} no longer gets half a point for round {number}.")
            if draft.extent_of(stage).rounds_drawn == number:
                draft.redraws_round_in = stage

    def announce(self, draft: Draft) -> None:
        team, number = draft.roster[self.entry_id], self.round_number
        if self.is_excused:
            action, text, word = "entry-excused", "Excused {who} from round {number}.", _EXCUSED
        else:
            action, text, word = "excusal-undone", "Put {who} back into round {number}.", _PUT_BACK
        draft.log(action, text, who=team.players, number=number)
        told = word(number=number, event=draft.event.name)
        inform(draft.event, [team], told, "event-excused", is_aside=True)
