"""In sentences: what a draft does to tables, stages and the event, and what it cannot put back."""

from collections.abc import Iterator

from tournaments.events.decisions import redraw, rewinding
from tournaments.events.decisions.draft import Draft
from tournaments.events.models import Decision, ScoreReport, Stage, Table, TableMatch
from tournaments.events.reads.bans import is_banned
from tournaments.events.reads.held_draws import as_drawn, held_draw
from tournaments.events.wording import some_names, titles
from tournaments.formats.contract import Tier
from tournaments.formats.facts import Status
from tournaments.formats.registry import standings_of
from tournaments.formats.verdict import judge
from tournaments.language import listed, ngettext
from tournaments.matches.models import Result

_STAND = "Their results so far stand."
_STRUCK = (
    "They have played fewer than half of their tables, so their results no longer count, for them"
    " or for their opponents."
)
_MAY_BE_STRUCK = "If they have played fewer than half of their tables, their results may not count."


def on_entrants(draft: Draft) -> list[str]:
    """What becomes of those whom it is about, which needs only their own tables."""
    return [*draft.notes, *_on_forfeits(draft), *_on_presence(draft)]


def on_tables(draft: Draft) -> list[str]:
    said = [*on_entrants(draft), *_on_further_matches(draft)]
    for stage in draft.reached:
        if stage in draft.before.reached and not draft.has_open_field(stage):
            said += _on_draws(draft, stage)
    return [*said, *_on_what_was_played(draft), *_on_the_cut(draft), *_on_held_draw(draft)]


def losses(draft: Draft) -> list[str]:
    """Of an undo, what stays different. Of any other decision, what its undo could not restore."""
    ended = [one for one in draft.before.running() if one.match_id in draft.ruled]
    said = []
    if begun := _in_play(draft, ended):
        said.append(f"Play stops at {_of(begun)}. It could only start again from the beginning.")
    voided = [played for played in ended if not draft.counts(played)]
    if unconfirmed := _reported(voided):
        said.append(
            f"The scores that were reported for {_of(unconfirmed)} are not confirmed, and are lost."
            " If they should count, enter them under Results first."
        )
    if (out := draft.decision.replaced_player) and (out.deleted_at or is_banned(out, draft.event)):
        why = "has deleted their account" if out.deleted_at else "is banned"
        said.append(f"This cannot be undone, since the player who is replaced {why}.")
    if undone := draft.undoes:
        said += _not_brought_back(draft, undone)
    return said


def _on_forfeits(draft: Draft) -> Iterator[str]:
    kept = (played for played in draft.before.running() if played.table_id in draft.sides)
    theirs = [played for played in kept if any(map(draft.goes, played.sides))]
    reported = _reported([played for played in theirs if played.match_id not in draft.ruled])
    for played in theirs:
        if played in reported:
            yield f"{played.title} has reported its scores, and counts as played."
        else:
            names = [draft.names[entry] for entry in played.sides if draft.goes(entry)]
            forfeit = ngettext("forfeits", "forfeit", len(names))
            yield f"{listed(names)} {forfeit} {played.title}."


def _reported(matches: list[TableMatch]) -> list[TableMatch]:
    reports = ScoreReport.objects.filter(table_match__in=matches)
    keys = set(reports.values_list("table_match", flat=True))
    return [played for played in matches if played.pk in keys]


def _on_presence(draft: Draft) -> Iterator[str]:
    if not draft.event.is_running:
        return
    entries = draft.decision.entries
    if draft.decision.kind == Decision.Kind.WITHDRAWAL:
        for fate, leavers in _fates_of_results(draft, entries).items():
            if names := [draft.names[entry] for entry in entries if entry in leavers]:
                yield f"No more tables are drawn for {some_names(names)}. {fate}"
    elif names := [draft.names[entry] for entry in entries if draft.comes_back(entry)]:
        yield f"{some_names(names)} can be drawn again from now on."


def _fates_of_results(draft: Draft, leavers: list[int]) -> dict[str, set[int]]:
    stage, facts = draft.current, draft.facts_of(draft.current)
    if "strike_leavers" not in stage.format.fields or not facts.settings.strike_leavers:
        return {_STAND: set(leavers)}
    if not draft.is_whole:
        return {_MAY_BE_STRUCK: set(leavers)}
    struck = {row.entrant for row in standings_of(facts) if row.tier is not Tier.PLAYED}
    return {_STAND: set(leavers) - struck, _STRUCK: struck}


def _on_held_draw(draft: Draft) -> Iterator[str]:
    """Entrants cannot see a held draw, so one who withdraws hears nothing of it."""
    held = held_draw(draft.before.event) if draft.actor else None
    if held and (draw := draft.step_of(draft.current).draw) and draw != as_drawn(held):
        yield f"The draw for {as_drawn(held).name} no longer fits. An organizer has to draw again."


def _on_further_matches(draft: Draft) -> Iterator[str]:
    changed = {*(played.table for played in draft.ruled.values()), *draft.restored}
    if draft.event.is_running and (changed or draft.is_reopened):
        stage = draft.current
        opening = {one.table for one in draft.step_of(stage).openings if not one.walkover}
        tables = (table for table in draft.tables[stage.pk] if table.key in opening)
        if again := [table for table in tables if draft.is_reopened or table in changed]:
            yield f"Another match is played at {titles(again)}."


def _on_draws(draft: Draft, stage: Stage) -> Iterator[str]:
    back = {table.key for table in draft.restored if table.round.stage == stage}
    gone = [one for one in draft.replaced if one.round.stage == stage and one.key not in back]
    if paired := [table for table in gone if not table.advance or stage.is_stopped]:
        rounds = listed(dict.fromkeys(table.round.name for table in paired))
        is_over = draft.step_of(stage).over
        yield f"{rounds} will {'not be played' if is_over else 'be drawn again'}."
    now = redraw.slots_of(stage, draft.facts_of(stage))
    if not now or stage.is_stopped:
        return
    for table in gone:
        due = now.get(table.key, [])  # With another field, the bracket has another shape.
        sides = [draft.names[one] if isinstance(one, int) else one for one in due]
        fate = f"is drawn again, for {listed(sides)}" if sides else "is not needed"
        yield f"{table.title} {fate}."
    was = redraw.slots_of(stage, draft.before.facts_of(stage))
    told = back | {table.key for table in (*gone, *draft.tables[stage.pk])}
    for box in stage.format.boxes(draft.facts_of(stage)):
        if box.key not in told:
            had, has = (_known(slots.get(box.key, [])) for slots in (was, now))
            yield from _swapped(draft, box.label, had, has)


def _known(slots: list[int | str]) -> set[int]:
    return {slot for slot in slots if isinstance(slot, int)}


def _on_what_was_played(draft: Draft) -> Iterator[str]:
    if given_back := [table for table in draft.restored if _is_whole(draft, table)]:
        yield f"Brought back as it was: {titles(given_back)}."
    for stage in draft.taken_back:
        if not stage.starts_at and draft.before.tables[stage.pk]:
            fate = "is not played" if draft.current.is_stopped else "is drawn afresh"
            yield f"{_name(stage)} {fate}."
    if struck := [table for table in draft.in_question if table in draft.replaced]:
        since = " since then" if draft.undoes else ""
        yield f"Whatever has been played{since} at {titles(struck)} no longer counts."
    kept = [table for table in draft.in_question if table not in struck]
    if given_back := [table for table in kept if not draft.stands(table)]:
        yield f"The forfeit at {titles(given_back)} is taken back."
    if standing := [table for table in kept if draft.stands(table)]:
        yield f"Nothing changes at {titles(standing)}."


def _on_the_cut(draft: Draft) -> Iterator[str]:
    for stage in draft.reached:
        has_cut = stage.number < len(draft.stages) and not stage.is_stopped
        if has_cut and stage in draft.before.reached:
            was, now = draft.before.going_on(stage), draft.going_on(stage)
            yield from _swapped(draft, _name(draft.stages[stage.number]), was, now)


def _swapped(draft: Draft, where: str, was: set[int], now: set[int]) -> Iterator[str]:
    coming, going = (sorted(draft.names[one] for one in some) for some in (now - was, was - now))
    if coming and going:
        yield f"{where} would have {some_names(coming)} in place of {some_names(going)}."
    elif coming or going:
        yield f"{where} would {'also' if coming else 'not'} have {some_names(coming or going)}."


def _not_brought_back(draft: Draft, undone: Decision) -> Iterator[str]:
    lost = list(undone.replaced_tables.select_related("round__stage").order_by("pk"))
    if lost := [table for table in lost if table not in draft.restored]:
        yield f"Set aside then, and not brought back now: {titles(lost)}."
    yield from _on_void_matches(draft, undone)
    if forfeits := list(rewinding.forfeited(draft, undone)):
        yield f"The forfeit at {_of(forfeits)} stays. You can correct it under Results."
    if drawn := rewinding.drawn_since(draft, undone):
        yield f"What has been drawn since stays: {titles(drawn)}."


def _on_void_matches(draft: Draft, undone: Decision) -> Iterator[str]:
    """At the tables that stood when the undone decision came, those that it leaves void."""
    newer = {table.pk for table in rewinding.drawn_since(draft, undone)}
    void = [one for one in draft.all_matches() if not (draft.counts(one) or one.table_id in newer)]
    first = Result.objects.filter(match__in=[played.match_id for played in void], revision=1)
    since = set(first.filter(pk__gt=undone.last_result or 0).values_list("match", flat=True))
    stopped = [one for one in void if one.match_id in since or one.match_id in draft.ruled]
    if afresh := _in_play(draft, stopped):
        yield f"Play was stopped at {_of(afresh)}, and cannot go on from there."
    if closed := _not_replayed(draft, [one for one in stopped if one.match_id in since]):
        yield f"A match at {_of(closed)} is left without a result, and is not played again."
    if short := [one for one in stopped if one not in closed and _lacks_someone(draft, one)]:
        yield (
            f"Someone at {_of(short)} is out or away, so it may be decided without more play."
            " The next tables are then drawn."
        )


def _not_replayed(draft: Draft, void: list[TableMatch]) -> list[TableMatch]:
    """Their tables need another match, and get none because a later draw rests on them."""
    openings = draft.step_of(draft.current).openings if void else ()
    opened = {(draft.current, one.table) for one in openings}

    def is_closed(table: Table) -> bool:
        stage = draft.facts_of(table.round.stage)
        verdict = judge(stage, next(one for one in stage.tables if one.key == table.key))
        return not (verdict.decided or verdict.running or (table.round.stage, table.key) in opened)

    return [played for played in void if is_closed(played.table)]


def _lacks_someone(draft: Draft, played: TableMatch) -> bool:
    return any(draft.status_of(draft.roster[one]) is not Status.PRESENT for one in played.sides)


def _is_whole(draft: Draft, table: Table) -> bool:
    void = [played for played in draft.matches[table.pk][-1:] if not draft.counts(played)]
    return not _in_play(draft, void)


def _in_play(draft: Draft, matches: list[TableMatch]) -> list[TableMatch]:
    """Those whose position is lost when they are stopped. On a real board it is not."""
    return [] if draft.event.is_over_the_board else redraw.started_matches(draft, matches)


def _of(matches: list[TableMatch]) -> str:
    return titles(list(dict.fromkeys(played.table for played in matches)))


def _name(stage: Stage) -> str:
    return f"Stage {stage.number} ({stage.format.name})"
