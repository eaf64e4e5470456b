"""What a referee does about a result: look at a change, make it, undo it, or start a match over."""

from dataclasses import replace

from games.refusal import Refusal
from tournaments.events import audit, news
from tournaments.events.changes import changing, make_due
from tournaments.events.control import calls
from tournaments.events.entrants.roster import entry_of
from tournaments.events.models import Correction, Event, TableMatch
from tournaments.events.news import News
from tournaments.events.organizations.roles import require_referee
from tournaments.events.record import Record
from tournaments.events.results import own_tables, scoresheets, striking_off
from tournaments.events.results.amendment import Amendment, corrections_in_force, outcome_in
from tournaments.events.results.previews import Preview, preview_of
from tournaments.events.results.scoresheets import Scoresheet, find_match, void_outcome
from tournaments.events.running import podiums, rounds
from tournaments.formats.contract import Opening
from tournaments.matches import rulings
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.messages import Wording, sentences
from tournaments.players.models import Player

CORRECTED = "event-corrected"
"""The kind of notice."""

_CORRECTED = Wording("result.corrected", "A referee has corrected {match} in {event}.")
_DECIDED = Wording("result.decided", "A referee has decided {match} in {event}.")
_NEW_TABLE = Wording("result.next-table-changes", "So your next table changes.")
_OWN_TABLE = Wording(
    "result.own-table", "The referee plays at this table, so this changes nobody's rating."
)
_YOURS = Wording("result.yours", "Your result: {result}.")


def preview_correction(
    actor: Player, event_id: str, match_id: str, sheet: Scoresheet | None, revision: int
) -> Preview:
    """No sheet is a void. `revision` is the `Match.revision` that the actor was looking at."""

    def amend(replays: bool) -> Amendment:
        with changing(event_id) as event:
            played, outcome = _read_correction(actor, event, match_id, sheet, revision)
            return Amendment(event, played, outcome, replays=replays)

    return preview_of(amend)


def correct_result(
    actor: Player,
    event_id: str,
    match_id: str,
    sheet: Scoresheet | None,
    revision: int,
    *,
    reason: str,
    token: str,
    replays: bool | None = None,
) -> Correction:
    """Changes a result, or decides a match that is on. `token` is the preview's.

    `replays` answers for later tables that have started, and is needed only if there are any.
    """
    with changing(event_id) as event:
        played, outcome = _read_correction(actor, event, match_id, sheet, revision)
        signed = replace(outcome, reason=audit.require_reason(reason))
        return _apply(
            actor, Amendment(event, played, signed, replays=bool(replays)), token, replays
        )


def preview_undo(actor: Player, event_id: str, correction_id: int) -> Preview:
    def amend(replays: bool) -> Amendment:
        with changing(event_id) as event:
            played, outcome, undone = _read_staff_undo(actor, event, correction_id)
            return Amendment(event, played, outcome, replays=replays, undoes=undone)

    return preview_of(amend)


def undo_correction(
    actor: Player,
    event_id: str,
    correction_id: int,
    *,
    reason: str,
    token: str,
    replays: bool | None = None,
) -> Correction:
    """Goes back to the result before. A match that had none cannot resume, and is played again."""
    with changing(event_id) as event:
        played, outcome, undone = _read_staff_undo(actor, event, correction_id)
        signed = replace(outcome, reason=audit.require_reason(reason))
        done = Amendment(event, played, signed, replays=bool(replays), undoes=undone)
        return _apply(actor, done, token, replays)


def restart_match(actor: Player, event_id: str, match_id: str, reason: str) -> None:
    """Voids a match that is on, and calls its players to a fresh one at the same table."""
    with changing(event_id) as event:
        require_referee(actor, event)
        played, reason = find_match(event, match_id), audit.require_reason(reason)
        if played.match.is_over_the_board:
            raise Refusal(
                "over_the_board", "Ask the players to start again, then enter the scores."
            )
        if played.match.revision:
            raise Refusal("match_over", "This match has ended. To have it played again, void it.")
        own_tables.require_impartial(actor, event, played)
        start_over(actor, event, played, reason)


def start_over(actor: Player, event: Event, played: TableMatch, reason: str) -> None:
    """The caller holds the lock, and has checked that the match is on and is played online."""
    why = f"A referee restarted this match: {reason}"
    void = replace(void_outcome(played.match), decided_by=actor.pk, reason=why)
    rulings.rule_result(played.match_id, void, replaces=0)
    _open_again(Record(event), played)
    text = "Restarted {match}." + own_tables.remark(actor, played)
    audit.record(
        actor, event, "match-restarted", text, match=played.title, reason=reason, is_public=True
    )


def forfeit_for_foul_play(
    moderator: Player, event_id: str, match_id: str, offender: Player, reason: str
) -> Correction:
    """For the site's moderators, whose right the caller checks. The offender's side forfeits.

    A void would have the table played again, however long ago that was. Later tables stand.
    """
    with changing(event_id) as event:
        played = find_match(event, match_id)
        match = played.match
        # The others keep their places, but not places that the offender ruled for them.
        rulers = (offender.pk, offender.owner_id or offender.pk)
        by_others = match.results.exclude(decided_by__in=rulers).order_by("revision")
        result = by_others.last() or match.result
        assert result, "Moderators judge only matches that have ended."
        seat = match.seats.get(player=offender).number
        sides = match.rules.sides(match.seat_count, match.options)
        sheet = [
            replace(score, is_absent=score.is_absent or seat in side)
            for side, score in zip(sides, scoresheets.sheet_of(match, result), strict=True)
        ]
        outcome = scoresheets.outcome_of(match, sheet, Source.REFEREE)
        signed = replace(outcome, decided_by=moderator.pk, reason=reason)
        done = Amendment(event, played, signed, replays=False)
        done.correction.offender = offender
        done.correction.save(update_fields=["offender"])
        _review_offender(event, offender)
        podiums.award_podium(event)
        return _apply(moderator, done, done.token, replays=False)


def undo_foul_play(moderator: Player, foul: Correction, reason: str) -> None:
    """For the site's moderators too: the result is the one before their forfeit again."""
    assert foul.offender, "Only a moderator's correction names an offender."
    with changing(foul.table_match.table.round.stage.event_id) as event:
        played, outcome, undone = _read_undo(moderator, event, foul.pk)
        signed = replace(outcome, reason=reason)
        done = Amendment(event, played, signed, replays=False, undoes=undone)
        _review_offender(event, foul.offender)
        _apply(moderator, done, done.token, replays=False)


def _review_offender(event: Event, offender: Player) -> None:
    if entry := entry_of(offender, event):
        striking_off.review(event, entry.pk)


def _require_may_rule(actor: Player, event: Event, played: TableMatch) -> None:
    own_tables.require_impartial(actor, event, played)
    if corrections_in_force(event).filter(table_match=played, offender__isnull=False).exists():
        message = "A moderator of the site decided this match. Only a moderator can change that."
        raise Refusal("decided_by_moderator", message)


def _open_again(record: Record, played: TableMatch) -> None:
    """In a paused event the driver does it, on resuming."""
    if record.pause:
        return
    table, sides = played.table, tuple(played.sides)
    field = record.facts_of(table.round.stage).by_id
    absent = frozenset(entry for entry in sides if not field[entry].may_come)
    again = Opening(table.key, played.number + 1, sides, played.is_playoff, absent)
    rounds.open_matches(record, table.round.stage, [again])


def _read_correction(
    actor: Player, event: Event, match_id: str, sheet: Scoresheet | None, revision: int
) -> tuple[TableMatch, Outcome]:
    require_referee(actor, event)
    played = find_match(event, match_id)
    _require_may_rule(actor, event, played)
    match, result = played.match, played.match.result
    if match.revision != revision:
        raise Refusal("result_changed", "This result has just changed. Look at it and try again.")
    if sheet is None:
        outcome = void_outcome(match)
    else:
        outcome = scoresheets.outcome_of(match, sheet, Source.REFEREE)
    was, now = (scoresheets.in_words(match, scored) for scored in (result, outcome))
    if result and was == now and tuple(result.scores) == outcome.scores:
        raise Refusal("no_change", "That is the result as it stands. Change a score or a place.")
    return played, replace(outcome, decided_by=actor.pk)


def _read_staff_undo(
    actor: Player, event: Event, correction_id: int
) -> tuple[TableMatch, Outcome, Correction]:
    require_referee(actor, event)
    played, outcome, undone = _read_undo(actor, event, correction_id)
    _require_may_rule(actor, event, played)
    return played, outcome, undone


def _read_undo(
    actor: Player, event: Event, correction_id: int
) -> tuple[TableMatch, Outcome, Correction]:
    in_force = list(corrections_in_force(event).select_related("table_match"))
    undone = next((one for one in in_force if one.pk == correction_id), None)
    if undone is None:
        raise Refusal("not_in_force", "That correction has been undone already.")
    if any(one.table_match == undone.table_match and one.pk > undone.pk for one in in_force):
        raise Refusal("corrected_again", "This result was corrected again. Undo that first.")
    played = find_match(event, undone.table_match.match_id)
    earlier = played.match.results.filter(revision=undone.revision - 1).first()
    outcome = outcome_in(earlier) if earlier else void_outcome(played.match)
    return played, replace(outcome, decided_by=actor.pk), undone


def _apply(actor: Player, done: Amendment, token: str, replays: bool | None) -> Correction:
    if token != done.token:
        raise Refusal("stale_preview", "Something has changed since the preview. Check it again.")
    if done.fallout.started and replays is None:
        raise Refusal("choice_needed", "Choose whether the later tables are replayed or stand.")
    _log(actor, done)
    _tell(actor, done)
    calls.close_calls_at(done.event, done.played.match_id, actor)
    make_due(done.event.pk)
    return done.correction


def _log(actor: Player, done: Amendment) -> None:
    played, result = done.played, done.before.results.get(done.played.match_id)
    words = scoresheets.in_words(played.match, done.outcome)
    action, text = "match-adjudicated", "Decided {match}"
    if result:
        was = scoresheets.in_words(played.match, result)
        words = [
            new if old == new else f"{old} → {new}" for old, new in zip(was, words, strict=True)
        ]
        action, text = "result-corrected", "Corrected {match}"
    if done.correction.undoes:
        action, text = "correction-undone", "Undid the correction of {match}"
    sides, details = scoresheets.for_the_log([done.before.roster[e] for e in played.sides], words)
    text += f": {sides}."
    replaced = done.fallout.replaced
    for field, label, tables in (
        ("replaced", "Set aside", replaced),
        ("standing", "Left to stand", [one for one in done.fallout.started if one not in replaced]),
        ("restored", "Brought back", done.restored),
    ):
        if tables:
            text += f" {label}: {{{field}}}."
            details[field] = "; ".join(table.title for table in tables)
    text += own_tables.remark(actor, played)
    details["match"], reason = played.title, done.outcome.reason
    audit.record(actor, done.event, action, text, reason=reason, is_public=True, **details)


def _tell(actor: Player, done: Amendment) -> None:
    """Those who played the match, and those whose later table or stage it has changed."""
    before, played = done.before, done.played
    deed = _CORRECTED if played.match.revision else _DECIDED
    what = deed(match=played.title, event=done.event.name)
    texts = dict.fromkeys(
        [
            *(one.entry_id for stage in done.fallout.taken_back for one in before.seedings(stage)),
            *(
                one.entry_id
                for stage in done.fallout.taken_back
                for one in done.after.seedings(stage)
            ),
            *(entry for table in done.fallout.replaced for entry in before.sides[table.pk]),
        ],
        sentences(what, _NEW_TABLE()),
    )
    words = scoresheets.in_words(played.match, done.outcome)
    unrated = _OWN_TABLE() if own_tables.is_own_table(actor, played) else None
    for entry, got in zip(played.sides, words, strict=True):
        texts[entry] = sentences(what, _YOURS(result=got), unrated)
    told = ((done.after.roster[entry], News(CORRECTED, text)) for entry, text in texts.items())
    news.tell(done.event, told, replacing=[CORRECTED])
