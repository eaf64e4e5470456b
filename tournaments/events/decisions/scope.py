"""How much of an event a decision has to read."""

from tournaments.events.decisions.change import Change
from tournaments.events.models import Decision, Event
from tournaments.events.reads.outline import Outline
from tournaments.events.reads.record import Record
from tournaments.formats.elimination import Elimination
from tournaments.formats.facts import Status


def record_for(event: Event, change: Change) -> Record:
    """Only the tables of those whom it is about, if nothing else can rest on it."""
    outline, is_withdrawal = Outline(event), change.kind == Decision.Kind.WITHDRAWAL
    stage, about = outline.current, change.entries(event)
    # An undo may bring back other tables, and a stage that has ended may have to open again.
    is_on = event.is_running and not (stage.ended_at or stage.is_stopped)
    if about is None or change.undoes or not is_on or outline.has_open_field(stage):
        return Record(event)
    is_bracket = isinstance(stage.format, Elimination)
    # Any other decision can change who goes on from a table, or from an earlier stage.
    if (is_bracket or stage.number > 1) and not is_withdrawal:
        return Record(event)
    placed = list(event.entries.filter(pk__in=about, is_waiting=False).values_list("pk", flat=True))
    part = Record(event, around=placed)
    in_bracket = [one for one in placed if is_bracket and one in part.facts_of(stage).by_id]
    if not in_bracket or (len(placed) == 1 and _is_plain_forfeit(part, *placed)):
        return part
    return Record(event)


def _is_plain_forfeit(record: Record, entry_id: int) -> bool:
    """Whether leaving a bracket only gives one match to its one opponent, and moves nobody up."""
    matches = (
        one for table in record.tables[record.current.pk] for one in record.matches[table.pk]
    )
    own = [played for played in matches if entry_id in played.sides]
    if not own or record.current.settings.get("series", 1) > 1:
        return False
    *earlier, last = own
    places = [record.parts_in(one)[entry_id].place for one in earlier if record.parts_in(one)]
    return (
        last in record.running()
        and [record.status_of(record.roster[one]) for one in last.sides] == [Status.PRESENT] * 2
        and places == [1] * len(earlier)
        and all(played.number == 1 and played.match.revision <= 1 for played in own)
    )
