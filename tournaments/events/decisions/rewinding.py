"""Takes back what happened only because of an earlier decision: forfeits, and a round."""

from collections.abc import Iterator
from itertools import groupby

from tournaments.events.decisions import redraw
from tournaments.events.decisions.draft import Draft
from tournaments.events.models import Decision, Stage, Table, TableMatch
from tournaments.events.reads.record import Record


def rewind(draft: Draft, since: Decision) -> None:
    if draft.redraws_round_in:
        _take_back_rounds(draft, since, draft.redraws_round_in)
    forfeits = [played for played in forfeited(draft, since) if _can_replay(draft, played)]
    # A walkover in a bracket costs nobody a game. Elsewhere its winner may have gone for lunch.
    doubtful = (one for one in forfeits if not (one.table.advance and _is_unplayed(draft, one)))
    draft.in_question += [played.table for played in doubtful]
    draft.void(forfeits, "A referee has taken back the forfeit, so this match is played again.")


def drawn_since(record: Record, since: Decision) -> list[Table]:
    if since.last_table is None:
        return []
    every = (table for stage in record.reached for table in record.tables[stage.pk])
    return [table for table in every if table.pk > since.last_table]


def forfeited(draft: Draft, since: Decision) -> Iterator[TableMatch]:
    """The matches that those who now come back have lost by being out, or are losing."""
    back = {entry for entry in since.entries if draft.comes_back(entry)}
    if since.last_result is None or not back:
        return
    for played in draft.all_matches():
        if back.isdisjoint(played.sides) or played.match_id in draft.ruled:
            continue
        if (result := draft.results.get(played.match_id)) is None:
            # They were taken out of it, and the others play on. A real table seats them again.
            if not draft.event.is_over_the_board:
                yield from redraw.started_matches(draft, [played])
        elif result.pk > since.last_result and result.revision == 1:
            parts = draft.parts_in(played)
            if any(parts[entry].part.has_failed_to_stay for entry in back & parts.keys()):
                yield played


def _can_replay(draft: Draft, played: TableMatch) -> bool:
    """Not once a later round has been paired: a void would then only take the winner's points."""
    stage = played.table.round.stage
    if played.table.advance:
        return True
    if not stage.format.has_rounds:
        return not draft.stages[stage.number - 1].ended_at
    return played.table.round.number == draft.extent_of(stage).rounds_drawn


def _is_unplayed(draft: Draft, played: TableMatch) -> bool:
    if parts := draft.parts_in(played):
        return not any(side.part.has_played for side in parts.values())
    return not redraw.started_matches(draft, [played])


def _take_back_rounds(draft: Draft, since: Decision, stage: Stage) -> None:
    """From the latest backwards, as far as a round that was played to its end."""
    if not stage.format.has_rounds:
        return
    tables = [t for t in drawn_since(draft, since) if t.round.stage == stage and not t.advance]
    going: list[Table] = []
    for _, in_round in groupby(reversed(tables), key=lambda table: table.round.number):
        round_ = list(in_round)
        matches = [played for table in round_ for played in draft.matches[table.pk]]
        is_over = all(played.match_id in draft.results for played in matches)
        if is_over and not all(_is_unplayed(draft, played) for played in matches):
            break
        going = [*reversed(round_), *going]
    going = [table for table in going if table not in draft.restored]
    draft.in_question += going
    draft.set_aside(going)
