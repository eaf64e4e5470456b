"""An organizer makes an event longer or shorter while it runs: other rounds, or an end now."""

from dataclasses import dataclass

from games.refusal import Refusal
from tournaments.events.changes import require_running
from tournaments.events.decisions.change import Change
from tournaments.events.decisions.draft import Draft
from tournaments.events.models import Decision, Event, Stage, Table
from tournaments.events.reads.record import Record
from tournaments.events.settings.terms import too_large
from tournaments.events.wording import titles
from tournaments.language import counted
from tournaments.messages import Wording

_ROUNDS = Wording(
    "event.rounds-changed",
    "{event} now has {count} round in this stage.",
    "{event} now has {count} rounds in this stage.",
)


def round_range(record: Record, stage: Stage) -> range:
    """The numbers of rounds that a stage could be given. Empty if its format has no such choice."""
    facts = record.facts_of(stage)
    most = 0 if stage.is_stopped else stage.format.most_rounds(facts)
    return range(max(1, facts.rounds_drawn), most + 1)


@dataclass(frozen=True)
class Rounds(Change):
    """Adds or drops rounds that are not drawn yet. More rounds reopen a stage that has ended."""

    stage_number: int
    rounds: int | None
    """None only in an undo, for as many as were planned."""

    kind = Decision.Kind.ROUNDS

    def make(self, draft: Draft) -> None:
        if draft.event.status != Event.Status.FINISHED:
            require_running(draft.event)
        stage = next((one for one in draft.reached if one.number == self.stage_number), None)
        if stage is None:
            raise Refusal("no_such_stage", "Choose a stage that has begun.")
        was = stage.format.planned_rounds(draft.facts_of(stage)) or 0
        if not self.undoes:
            self._check(draft, stage, was)
        draft.decision.former = {"stage": stage.number, "last_round": stage.last_round}
        draft.change([stage], last_round=self.rounds)
        now = self.rounds or stage.format.planned_rounds(draft.facts_of(stage)) or 0
        draft.title = f"Play {counted(now, '{n} round', '{n} rounds')} instead of {was}"
        where = "" if len(draft.stages) == 1 else f" of stage {stage.number}"
        draft.notes.append(f"Round {now} is the last round{where}. Everyone is told.")
        if any(table.round.number > now for table in draft.tables[stage.pk]):
            draft.redraws_round_in = stage

    def _check(self, draft: Draft, stage: Stage, was: int) -> None:
        if not (choices := round_range(draft, stage)):
            raise Refusal("fixed_rounds", "The number of rounds cannot be changed in this stage.")
        if self.rounds not in choices:
            raise Refusal("bad_rounds", f"Choose from {choices[0]} to {choices[-1]} rounds.")
        if self.rounds == was:
            planned = counted(was, "{n} round", "{n} rounds")
            raise Refusal("no_change", f"This stage has {planned} already.")
        longer = stage.settings | {"rounds": self.rounds, "cycles": None}
        if problem := too_large([longer], len(draft.seedings(stage))):
            raise Refusal("bad_rounds", problem)

    def announce(self, draft: Draft) -> None:
        stage = draft.stages[self.stage_number - 1]
        count = stage.format.planned_rounds(draft.facts_of(stage)) or 0
        text = "Changed stage {stage} to {rounds}."
        total = counted(count, "{n} round", "{n} rounds")
        draft.log("rounds-changed", text, stage=stage.number, rounds=total)
        draft.tell_the_field("event-length", _ROUNDS(event=draft.event.name, count=count))


@dataclass(frozen=True)
class Finish(Change):
    """Ends the event now, on its standings. What is still being played counts for nothing."""

    kind = Decision.Kind.FINISH

    def make(self, draft: Draft) -> None:
        if self.undoes and not self.undoes.takes_back:
            if not draft.current.is_stopped:
                raise Refusal("no_change", "This event is no longer cut short.")
            draft.title = "Go on with the event"
            draft.change([draft.current], is_stopped=False)
            return
        require_running(draft.event)
        if not any(_has_counted(draft, one) for some in draft.tables.values() for one in some):
            message = (
                "Nothing has been played, so there are no standings. Cancel the event instead."
            )
            raise Refusal("no_standings", message)
        draft.title = "Finish the event now"
        _drop_unplayed_round(draft)
        if running := draft.running():
            stopped = titles([played.table for played in running])
            draft.notes.append(
                f"Not finished, so not counted: {stopped}. The other results of this round count."
            )
            draft.void(running, "The event was finished early.")
        draft.change([draft.current], is_stopped=True)

    def announce(self, draft: Draft) -> None:
        if draft.current.is_stopped:
            draft.log("event-finished-early", "Finished the event early.")
        else:
            draft.log("event-continued", "Undid the early finish.")


def _drop_unplayed_round(draft: Draft) -> None:
    """Or its byes and walkovers would pay points that nobody else could earn."""
    stage = draft.current
    tables = draft.tables[stage.pk]
    if tables and stage.format.has_rounds and draft.running():
        latest = [table for table in tables if table.round.number == tables[-1].round.number]
        if not any(_has_counted(draft, table) for table in latest):
            draft.set_aside(latest)
    if stage.number > 1 and not draft.tables[stage.pk]:
        draft.take_back([stage])


def _has_counted(record: Record, table: Table) -> bool:
    sides = (side for one in record.matches[table.pk] for side in record.parts_in(one).values())
    return any(side.part.has_played for side in sides)
