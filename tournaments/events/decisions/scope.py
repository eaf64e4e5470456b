"""How much of an event a decision has to read."""

from tournaments.events.decisions.change import Change
from tournaments.events.models import Decision, Event
from tournaments.events.reads.outline import Outline
from tournaments.events.reads.record import Record
from tournaments.formats.elimination import Elimination
from tournaments.formats.facts import Status


def record_for(event: Event, change: Change) -> Record:
    """Only the tables of those whom it is about, if nothing that is drawn can rest on it.

    An undo may bring back other tables, and a stage that has ended may have to open again.
    """
    stage = Outline(event).current
    if change.undoes or not event.is_running or stage.number > 1 or stage.ended_at:
        return Record(event)
    if (about := change.entries(event)) is None or stage.is_stopped:
        return Record(event)
    placed = list(event.entries.filter(pk__in=about, is_waiting=False).values_list("pk", flat=True))
    if not isinstance(stage.format, Elimination):
        return Record(event, around=placed)
    if change.kind == Decision.Kind.WITHDRAWAL and len(placed) == 1:
        part = Record(event, around=placed)
        if _is_plain_forfeit(part, *placed):
            return part
    return Record(event)


def _is_plain_forfeit(record: Record, entry_id: int) -> bool:
    """Whether leaving a bracket only gives one match to its one opponent, and moves nobody up."""
    own = [played for played in record.all_matches() if entry_id in played.sides]
    if not own or record.current.settings.get("series", 1) > 1:
        return False
    *earlier, last = sorted(own, key=lambda played: played.pk)
    places = [record.parts_in(one)[entry_id].place for one in earlier if record.parts_in(one)]
    return (
        last in record.running()
        and [record.status_of(record.roster[one]) for one in last.sides] == [Status.PRESENT] * 2
        and places == [1] * len(earlier)
        and all(played.number == 1 and played.match.revision <= 1 for played in own)
    )
