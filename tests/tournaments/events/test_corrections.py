import pytest
from django.db import IntegrityError, transaction

from tests.tournaments.events import deciding
from tests.tournaments.events.cup import KNOCKOUT, Cup, person, refused, told
from tests.tournaments.events.refereeing import (
    begin,
    catch_up,
    correct,
    differences,
    matches_of,
    preview,
    ratings,
    revision_of,
    undo,
    won_by,
)
from tournaments.events.actions.control import pausing
from tournaments.events.decisions import corrections, restarts
from tournaments.events.models import Decision, Table
from tournaments.events.reads.scoresheets import SideScore
from tournaments.formats.facts import Status
from tournaments.matches.models import LogEntry, Match, Result
from tournaments.notices.models import Notice
from tournaments.organizations import audit
from tournaments.organizations.models import AuditEntry
from tournaments.ratings.models import LedgerRow

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

DUELS = {**KNOCKOUT, "table_size": 2}
THREE_ROUNDS = {"format": "swiss", "rounds": 3, "table_size": 2}
TWO_QUALIFY = {"format": "round-robin", "table_size": 2, "qualify": 2}


def after_the_semi_finals(**changes):
    cup = Cup(DUELS, people=4, **changes).start().play_round()
    semi = matches_of(cup)[0]
    return catch_up(cup), semi, min(semi.sides), max(semi.sides)


def finalists(cup):
    record = cup.record
    (final,) = (one for one in record.tables[record.current.pk] if one.round.number == 2)
    return set(record.sides[final.pk])


def points(cup):
    record = cup.record
    standings = record.current.format.standings(record.facts_of(record.current))
    return {row.entrant: row.points for row in standings}


def finish(cup):
    return catch_up(cup.play_out())


@pytest.mark.parametrize("moment", ["before", "waiting", "during", "after"])
def test_a_semi_final_flipped_and_flipped_back_sends_on_exactly_one_of_the_two(moment, time):
    cup, semi, winner, loser = after_the_semi_finals(break_s=30 if moment == "before" else 0)
    for advancing in (loser, winner):
        if moment == "during":
            begin(cup.running[0])
        elif moment == "after":
            finish(cup)
        asks = bool(preview(cup, semi, won_by(semi, advancing)).started)
        assert asks == (moment in ("during", "after"))
        correct(cup, semi, won_by(semi, advancing), replays=True if asks else None)
        time.run(30_000)
        assert finalists(cup.advance()) & {winner, loser} == {advancing}
        assert len(cup.running) == 1
        assert cup.event.is_running
    assert sorted(finish(cup).ranks) == [1, 2, 3, 3]
    assert differences() == []


def test_a_final_that_stands_keeps_its_players_and_the_event_its_end():
    cup, semi, winner, loser = after_the_semi_finals()
    ranks, ended_at = finish(cup).ranks, cup.event.ended_at
    assert refused(correct, cup, semi, won_by(semi, loser)) == "choice_needed"
    assert revision_of(semi) == 1

    correct(cup, semi, won_by(semi, loser), replays=False)

    assert finalists(cup) & {winner, loser} == {winner}
    assert (cup.ranks, cup.event.ended_at) == (ranks, ended_at)
    assert "Left to stand: Final." in audit.read([AuditEntry.objects.last()])[0].text
    assert differences() == []


def test_a_replaced_final_stays_stored_unrated_and_an_undo_brings_it_back():
    cup, semi, _, loser = after_the_semi_finals()
    (final,) = cup.running
    ranks, rated = finish(cup).ranks, ratings()

    made = correct(cup, semi, won_by(semi, loser), replays=True)

    assert Table.objects.get(pk=final.table_id).replaced_by == made
    assert not LedgerRow.objects.filter(match=final.match_id).exists()
    assert cup.ranks == [None] * 4
    assert refused(preview, cup, final, None) == "table_replaced"
    finish(cup)

    undo(cup, made, replays=True)

    assert matches_of(cup)[-1] == final
    assert (cup.event.status, cup.ranks, ratings()) == ("finished", ranks, rated)
    assert refused(undo, cup, made) == "not_in_force"
    assert differences() == []


def test_an_undo_does_not_bring_back_a_final_that_another_correction_has_outdated():
    cup, semi, winner, loser = after_the_semi_finals()
    other = matches_of(finish(cup))[1]
    made = correct(cup, semi, won_by(semi, loser), replays=True)
    correct(cup, other, won_by(other, max(other.sides)))

    undo(cup, made)

    assert finalists(cup) == {winner, max(other.sides)}


def test_round_1_is_amended_in_round_3_after_the_leader_is_disqualified():
    cup = Cup(THREE_ROUNDS, people=6).start().play_round().play_round()
    deciding.disqualify(cup.organizer, cup.id, cup.entries[0], "Cheating")
    first = matches_of(catch_up(cup))[1]
    winner, loser = sorted(first.sides)
    paired, earned, rated = cup.record.sides, points(cup), ratings()

    foreseen = preview(cup, first, won_by(first, loser)).effects
    correct(cup, first, won_by(first, loser))

    assert cup.record.sides == paired
    assert points(cup) == earned | {winner: earned[winner] - 1, loser: earned[loser] + 1}
    names = cup.record.names
    assert {move.name: move.points for move in foreseen.standings[:2]} == {
        names[entry]: points(cup)[entry] for entry in first.sides
    }
    assert ratings()[names[loser]] > rated[names[loser]]
    assert ratings() == rated | {move.name: move.after for move in foreseen.ratings}
    assert all(rated[move.name] == move.before for move in foreseen.ratings)
    assert set(told(corrections.CORRECTED)) == {seat.player for seat in first.match.seats.all()}
    assert finish(cup).ranks[0] == 6
    assert differences() == []


def test_a_preview_leaves_nothing_behind(django_capture_on_commit_callbacks):
    cup, semi, _, loser = after_the_semi_finals()
    finish(cup)
    models = (Result, LogEntry, Table, Notice, AuditEntry, Decision, LedgerRow, Match)
    stored = [list(model.objects.order_by("pk").values()) for model in models]

    with django_capture_on_commit_callbacks() as broadcasts:
        seen = preview(cup, semi, won_by(semi, loser))

    assert [list(model.objects.order_by("pk").values()) for model in models] == stored
    assert (broadcasts, cup.event.status) == ([], "finished")
    assert cup.record.names[loser] in seen.effects.tables[0]
    assert "reopens" in seen.effects.tables[-1]
    assert not any("reopens" in sentence for sentence in seen.if_they_stand.tables)


def test_a_second_referee_does_not_overwrite_the_first():
    cup, semi, _, loser = after_the_semi_finals()
    token = preview(cup, semi, None).token
    correct(cup, semi, won_by(semi, loser))

    def void():
        deciding.correct_result(
            cup.organizer, cup.id, semi.match_id, None, 1, reason="Late", token=token
        )

    assert refused(void) == "result_changed"
    assert revision_of(semi) == 2


def test_a_preview_goes_stale_when_the_final_starts():
    cup, semi, winner, loser = after_the_semi_finals()
    token = preview(cup, semi, won_by(semi, loser)).token
    begin(cup.running[0])

    assert refused(correct, cup, semi, won_by(semi, loser), True, token) == "stale_preview"
    assert winner in finalists(cup)


def deciding_match(cup):
    """Between the second and the third of a round robin, of whom one goes on."""
    return next(one for one in matches_of(cup) if set(one.sides) == set(cup.entries[1:3]))


def test_a_correction_changes_who_qualifies_and_an_undo_restores_the_later_stage():
    cup = finish(Cup(TWO_QUALIFY, DUELS, people=3).start())
    first, second, third = cup.entries
    played, final, rated = deciding_match(cup), matches_of(cup)[-1], ratings()
    names = cup.record.names

    seen = preview(cup, played, won_by(played, third))
    made = correct(cup, played, won_by(played, third), replays=True)

    assert f"{names[third]} in place of {names[second]}" in " ".join(seen.effects.tables)
    assert [set(one.sides) for one in cup.running] == [{first, third}]
    assert finish(cup).ranks == [1, 3, 2]

    undo(cup, made, replays=True)

    assert (matches_of(cup)[-1], cup.ranks, ratings()) == (final, [1, 2, 3], rated)
    assert differences() == []


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_later_stage_is_reseeded_unless_it_has_begun_and_stands(has_begun):
    cup = Cup(TWO_QUALIFY, DUELS, people=3).start().play_round().play_round().play_round()
    first, second, third = cup.entries
    if has_begun:
        begin(cup.running[0])
    played = deciding_match(cup)

    correct(cup, played, won_by(played, third), replays=False if has_begun else None)

    assert [set(one.sides) for one in cup.running] == [{first, second if has_begun else third}]


def test_a_void_in_the_last_round_reopens_the_event_and_its_undo_ends_the_replay():
    cup = finish(Cup({"format": "swiss", "rounds": 1, "table_size": 2}, people=2).start())
    (played,) = matches_of(cup)
    assert "Another match" in preview(cup, played, None).effects.tables[0]

    made = correct(cup, played, None)
    assert ([one.table_id for one in cup.running], ratings()) == ([played.table_id], {})

    undo(cup, made)
    assert (cup.running, cup.ranks) == ([], [1, 2])
    assert differences() == []


def test_a_forfeit_entered_late_does_not_unseat_someone_who_has_played_since():
    cup = Cup(THREE_ROUNDS, people=4).start().play_round()
    first = matches_of(cup)[0]

    correct(cup, first, [SideScore((None,), is_absent=True), SideScore((None,))])

    record = cup.record
    assert record.results[first.match_id].source == "walkover"
    assert record.status_of(record.roster[first.sides[0]]) is Status.PRESENT


def test_adjudicating_ends_a_running_match_and_rates_it_as_foreseen():
    cup = Cup(DUELS, people=2).start()
    (played,) = cup.running
    begin(played)
    sheet = won_by(played, cup.entries[1])

    foreseen = preview(cup, played, sheet).effects.ratings
    correct(cup, played, sheet)

    assert cup.ranks == [2, 1]
    assert ratings() == {move.name: move.after for move in foreseen} != {}
    assert differences() == []


@pytest.mark.parametrize("stage", [DUELS, {"format": "arena", "table_size": 2}])
def test_a_restart_calls_the_same_players_to_a_fresh_match(stage, time):
    cup = Cup(stage, people=2).start()
    time.run(30_000)
    (old,) = cup.advance().running
    begin(old)

    restarts.restart_match(cup.organizer, cup.id, old.match_id, "Wrong options")

    (new,) = catch_up(cup).running
    assert (new.table_id, new.sides) == (old.table_id, old.sides)
    assert cup.record.results[old.match_id].source == "void"
    calls = Notice.objects.filter(kind="seated", seen_at=None)
    assert [one.path for one in calls] == [new.match.get_absolute_url()] * 2
    again = (cup.organizer, cup.id, old.match_id, "Twice")
    assert refused(restarts.restart_match, *again) == "match_over"
    assert differences() == []


def test_a_restart_in_a_paused_event_waits_for_it_to_resume():
    cup = Cup(DUELS, people=2).start()
    pausing.pause_event(cup.organizer, cup.id)
    restarts.restart_match(cup.organizer, cup.id, cup.running[0].match_id, "Fire alarm")
    assert not cup.advance().running
    pausing.resume_event(cup.organizer, cup.id)
    assert len(cup.advance().running) == 1


def test_what_cannot_be_a_correction_is_refused():
    cup, semi, _, loser = after_the_semi_finals()
    sheet, look = won_by(semi, loser), deciding.preview_correction
    elsewhere = Cup(DUELS, people=2).start().running[0]
    assert refused(look, person(), cup.id, semi.match_id, sheet, 1) == "not_referee"
    assert refused(look, cup.organizer, cup.id, elsewhere.match_id, sheet, 0) == "no_such_match"
    first = correct(cup, semi, sheet)
    assert refused(preview, cup, semi, sheet) == "no_change"
    correct(cup, semi, None)
    assert refused(undo, cup, first) == "corrected_again"


def test_a_flip_in_double_elimination_swaps_the_two_between_the_brackets():
    cup = Cup({"format": "double-elimination", "table_size": 2}, people=4).start().play_round()
    first = matches_of(cup)[0]
    winner, loser = sorted(first.sides)
    swapped = {winner: loser, loser: winner}
    due = {one.table.key: {swapped.get(side, side) for side in one.sides} for one in cup.running}

    correct(cup, first, won_by(first, loser))

    assert {one.table.key: set(one.sides) for one in cup.running} == due


def test_the_log_cannot_be_changed_or_emptied():
    entry = audit.record(None, Cup().event, "noted", "Noted {what}.", what="{braces}")
    assert audit.read([entry])[0].text == "Noted {braces}."
    for tamper in (lambda: AuditEntry.objects.update(reason="No"), AuditEntry.objects.all().delete):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            tamper()
