"""What penalties, disqualifications, withdrawals and substitutions redraw, and their undo."""

import re
from decimal import Decimal

import pytest

from tests.support.rows import rows_read
from tests.tournaments.events.cup import KNOCKOUT, Cup, person, refused, told
from tests.tournaments.events.deciding import facts_of
from tests.tournaments.events.refereeing import (
    begin,
    catch_up,
    correct,
    differences,
    look,
    make,
    matches_of,
    revision_of,
    undo,
    won_by,
)
from tests.tournaments.events.staff import staff_of
from tournaments.events.actions import over_the_board
from tournaments.events.actions.entrants import admissions, bans, entering, members
from tournaments.events.decisions import deciding
from tournaments.events.decisions.corrections import Correction
from tournaments.events.decisions.deciding import NO_PREVIEW, Consent
from tournaments.events.decisions.excusals import Excusal
from tournaments.events.decisions.history import undoable
from tournaments.events.decisions.length import Finish, Rounds
from tournaments.events.decisions.reinstatements import Reinstatement
from tournaments.events.decisions.sanctions import Disqualification, Penalty
from tournaments.events.decisions.substitutions import Substitution
from tournaments.events.decisions.undoing import undo_of
from tournaments.events.decisions.withdrawals import Withdrawal
from tournaments.events.driver import fields
from tournaments.events.reads.scoresheets import SideScore

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

DUELS = {**KNOCKOUT, "table_size": 2}
SWISS = {"format": "swiss", "rounds": 3, "table_size": 2}
BEST_TWO = {"format": "round-robin", "table_size": 2, "qualify": 2}
BREAK_MS = 30_000
LEAVING = [Disqualification, lambda entry: Withdrawal((entry,))]


def seated(cup):
    return [set(played.sides) for played in cup.running]


def after_the_break(cup, time):
    time.run(BREAK_MS)
    return catch_up(cup)


def before_the_final(time):
    cup = Cup(BEST_TWO, DUELS, people=4, break_s=30).start().play_round()
    for _ in range(2):
        after_the_break(cup, time).play_round()
    assert (cup.record.current.number, cup.running) == (2, [])
    return catch_up(cup)


@pytest.mark.parametrize("is_drawn", [False, True])
@pytest.mark.parametrize("change", [*LEAVING, lambda entry: Penalty(entry, Decimal(2))])
def test_the_final_follows_the_standings_and_their_restoring(change, is_drawn, time):
    cup = before_the_final(time)
    first, second, third, _ = cup.entries
    names = cup.record.names

    said = look(cup, change(second)).effects.tables
    made = make(cup, change(second))

    assert f"would have {names[third]} in place of {names[second]}." in " ".join(said)
    assert cup.people[2] in told(fields.KIND)
    if is_drawn:
        assert seated(after_the_break(cup, time)) == [{first, third}]
    undo(cup, made)
    assert seated(after_the_break(cup, time)) == [{first, second}]
    assert catch_up(cup.play_out()).ranks == [1, 2, 3, 4]
    assert differences() == []


def test_a_qualifier_who_leaves_and_returns_by_themself_in_the_break_keeps_the_place(time):
    cup = before_the_final(time)
    entering.withdraw_from_event(cup.people[0], cup.id)
    record = cup.record
    assert set(record.facts_of(record.current).by_id) == set(cup.entries[1:3])
    entering.return_to_event(cup.people[0], cup.advance().id)
    assert seated(after_the_break(cup, time)) == [set(cup.entries[:2])]


@pytest.mark.parametrize("is_over_the_board", [False, True])
@pytest.mark.parametrize("change", LEAVING)
@pytest.mark.slow
def test_a_final_that_was_played_without_them_is_a_choice(change, is_over_the_board, time):
    cup = Cup(DUELS, people=4, break_s=30, is_over_the_board=is_over_the_board)
    first, second, _, fourth = cup.start().play_round().entries
    made = make(cup, change(first))
    assert seated(after_the_break(cup, time)) == [{second, fourth}]
    played = facts_of(catch_up(cup.play_out()))

    assert look(cup, undo_of(cup.id, made.pk)).started == ["Final"]
    assert refused(undo, cup, made) == "choice_needed"
    undone = undo(cup, made, replays=True)

    assert seated(after_the_break(cup, time)) == [{first, second}]
    undo(cup, undone, replays=True)
    assert facts_of(cup) == played
    assert differences() == []


@pytest.mark.parametrize("change", LEAVING)
def test_taking_out_a_finalist_ends_the_event_and_the_undo_reopens_it(change):
    cup = Cup(DUELS, people=4, is_over_the_board=True).start().play_round()
    first, second = cup.entries[:2]
    said = look(cup, change(first)).effects.tables
    made = make(cup, change(first))
    assert f"so the event ends. First place goes to {cup.record.names[second]}." in said[-1]
    assert cup.event.status == "finished"

    assert "reopens" in look(cup, undo_of(cup.id, made.pk)).effects.tables[-1]
    undo(cup, made)

    assert (seated(cup), cup.ranks) == ([{first, second}], [None] * 4)


def test_reinstating_reopens_an_event_that_the_withdrawal_ended():
    cup = Cup(DUELS, people=2, is_over_the_board=True).start()
    entering.withdraw_from_event(cup.people[0], cup.id)
    assert catch_up(cup).event.is_over
    make(cup, Reinstatement((cup.entries[0],)))
    assert seated(cup) == [set(cup.entries)]


def test_without_a_preview_nothing_that_was_played_is_lost():
    cup = Cup(DUELS, people=2).start()
    begin(cup.running[0])
    made = make(cup, Disqualification(cup.entries[0]))
    deciding.decide(cup.organizer, cup.id, undo_of(cup.id, made.pk), Consent("A mistake"))
    assert catch_up(cup).ranks == [2, 1]


def test_correcting_two_absences_into_a_result_reopens_the_final():
    cup = Cup(DUELS, people=4).start()
    first, second, third, _ = cup.entries
    (semi,) = (played for played in cup.running if second in played.sides)
    catch_up(cup.play_round(absent=[second, third]))
    assert cup.event.is_over
    correct(cup, semi, won_by(semi, second))
    assert seated(cup) == [{first, second}]


@pytest.mark.parametrize("how", ["played", "adjudicated"])
@pytest.mark.parametrize("has_same_winner", [False, True])
@pytest.mark.slow
def test_an_undo_brings_back_the_played_final_after_a_play_off(has_same_winner, how):
    cup = catch_up(Cup(DUELS, people=4).start().play_out())
    played, semi = facts_of(cup), matches_of(cup)[0]
    made = correct(cup, semi, [SideScore((5,))] * 2, replays=True)
    (play_off,) = cup.running
    winner = sorted(play_off.sides)[0 if has_same_winner else 1]
    if how == "played":
        cup.decide(play_off, lambda entry: entry == winner)
    else:
        correct(cup, play_off, won_by(play_off, winner))
    assert len(catch_up(cup).running) == 1

    seen = look(cup, undo_of(cup.id, made.pk)).effects
    undo(cup, made)

    assert ("Brought back as it was: Final." in seen.tables, seen.losses) == (True, [])
    assert facts_of(cup) == played


def test_an_undo_says_that_a_final_in_play_has_to_start_again():
    cup = Cup(DUELS, people=4).start().play_round()
    semi = matches_of(cup)[0]
    begin(cup.running[0])
    flip = Correction(semi.match_id, won_by(semi, max(semi.sides)), 1)
    assert "Play stops at Final." in look(cup, flip).effects.losses[0]
    made = make(cup, flip, replays=True)

    seen = look(cup, undo_of(cup.id, made.pk)).effects

    assert not any("Brought back" in sentence for sentence in seen.tables)
    assert "stopped at Final, and cannot go on" in seen.losses[0]


@pytest.mark.parametrize("replays", [False, True])
def test_undoing_a_withdrawal_offers_to_pair_the_round_again(replays, time):
    cup = Cup(SWISS, people=4, break_s=30).start().play_round()
    made = make(cup, Withdrawal((cup.entries[0],)))
    without = seated(after_the_break(cup, time))

    seen = look(cup, undo_of(cup.id, made.pk))
    undo(cup, made, replays=replays)

    assert (seen.effects.losses, len(seen.if_they_stand.losses)) == ([], 1)
    now = seated(after_the_break(cup, time))
    assert set().union(*now) == set(cup.entries) if replays else now == without


def test_undoing_a_substitution_brings_back_a_child_who_had_not_played():
    cup = Cup(SWISS, people=3, is_over_the_board=True)
    (child,) = admissions.add_entrant(cup.organizer, cup.id, "Ana Silva").players
    before = facts_of(cup.start())
    seen = look(cup, Substitution(child.pk, "Bo King"))
    members.substitute_player(cup.organizer, cup.id, child.pk, "Bo King", Consent("", seen.token))
    assert "Bo King has the seat at Round 1" in seen.effects.tables[1]
    assert "Ana Silva" not in cup.record.names.values()

    undo(cup, cup.event.decisions.get())

    assert facts_of(cup) == before
    assert cup.event.claims.filter(player=child, is_open=True).exists()


def test_someone_who_was_away_is_away_again_after_a_revocation():
    cup = Cup(SWISS, people=4, break_s=30).start()
    before = facts_of(catch_up(cup.play_round(absent=cup.entries[:1])))
    undo(cup, make(cup, Disqualification(cup.entries[0])))
    assert facts_of(cup) == before
    assert cup.record.status_of(cup.record.roster[cup.entries[0]]) == "away"


def test_decisions_about_one_entrant_are_undone_from_the_latest():
    cup = Cup(SWISS, people=4).start()
    entry = cup.entries[0]
    out, barred = make(cup, Withdrawal((entry,))), make(cup, Disqualification(entry))
    assert refused(undo, cup, out) == "decided_again"
    revoked = undo(cup, barred)
    assert list(undoable(cup.event)) == [out, revoked]
    back = undo(cup, out)
    assert list(undoable(cup.event)) == [back]
    assert refused(undo, cup, out) == "not_in_force"


def test_a_withdrawal_has_no_undo_once_they_have_come_back_by_themself():
    cup = Cup(SWISS, people=4).start()
    made = make(cup, Withdrawal((cup.entries[0],)))
    entering.return_to_event(cup.people[0], cup.id)
    assert (list(undoable(cup.event)), refused(undo, cup, made)) == ([], "decided_again")


def test_a_referee_cannot_undo_what_only_an_organizer_can_decide():
    cup = Cup(SWISS, people=4).start()
    undoing = undo_of(cup.id, make(cup, Withdrawal((cup.entries[0],))).pk)
    for actor in (staff_of(cup), person()):
        assert refused(deciding.decide, actor, cup.id, undoing, NO_PREVIEW) == "not_organizer"


def every_kind(cup):
    (entry, other), done = cup.running[0].sides, matches_of(cup)[0]
    return [
        Correction(done.match_id, won_by(done, max(done.sides)), revision_of(done)),
        Penalty(entry, Decimal(1)),
        Disqualification(entry),
        Withdrawal((entry,)),
        Substitution(cup.record.roster[other].players[0].pk, "Newcomer"),
        Excusal(entry, 3),
        Rounds(1, 4),
    ]


def test_a_preview_only_reads_and_takes_no_lock():
    cup = catch_up(Cup(SWISS, people=4).start().play_round())
    begin(cup.running[0])
    for change in (*every_kind(cup), Finish()):
        with rows_read() as reading:
            look(cup, change)
        writing = r"\b(INSERT|UPDATE|DELETE|FOR (KEY )?SHARE|SAVEPOINT|pg_advisory\w*)\b"
        assert reading.statements
        assert [sql for _, sql in reading.statements if re.search(writing, sql)] == []


def test_a_result_or_a_correction_at_another_table_spoils_no_token():
    cup = catch_up(Cup(SWISS, people=6).start().play_round())
    changes, other, old = every_kind(cup), cup.running[1], matches_of(cup)[1]
    tokens = [look(cup, change).token for change in changes]
    cup.decide(other)
    correct(cup, old, won_by(old, max(old.sides)))
    assert [look(cup, change).token for change in changes] == tokens


def test_a_token_is_spoiled_once_the_entrant_has_a_match_to_lose(time):
    cup = Cup(SWISS, people=4, break_s=30).start().play_round()
    change = Disqualification(cup.entries[0])
    consent = Consent("Why", look(cup, change).token)
    after_the_break(cup, time)
    assert refused(deciding.decide, cup.organizer, cup.id, change, consent) == "stale_preview"


def test_a_preview_says_when_nobody_is_left_to_win():
    cup = Cup(DUELS, people=2).start()
    said = look(cup, Withdrawal(tuple(cup.entries))).effects.tables
    assert said[-1].endswith("Nobody wins it.")


def test_undoing_the_void_of_a_missed_match_leaves_them_away():
    cup = Cup(DUELS, people=4).start()
    played = cup.running[0]
    cup.decide(played, absent=played.sides)
    before = facts_of(catch_up(cup))
    undo(cup, correct(cup, played, None), replays=True)
    assert facts_of(cup) == before


def test_an_undo_lets_a_stage_end_as_it_had_although_someone_has_left_since(time):
    cup = after_the_break(before_the_final(time), time)
    begin(cup.running[0])
    _, second, third, fourth = cup.entries
    make(cup, Withdrawal((fourth,)))
    before = facts_of(cup)
    played = next(one for one in matches_of(cup) if set(one.sides) == {second, third})
    made = correct(cup, played, won_by(played, third), replays=True)
    after_the_break(cup, time)
    undo(cup, made, replays=True)
    assert facts_of(cup)["standings"] == before["standings"]


def test_a_revocation_gives_back_the_seat_at_a_real_table_that_has_reported():
    cup = Cup(SWISS | {"table_size": 3}, people=3, is_over_the_board=True).start()
    (played,) = cup.running
    table, sheet = (cup.id, played.match_id), won_by(played, cup.entries[1])
    report = over_the_board.report_scores(cup.people[0], *table, sheet)
    undo(cup, make(cup, Disqualification(cup.entries[1])), replays=True)
    assert over_the_board.confirm_report(cup.people[1], *table, report.pk)
    assert cup.record.parts_in(played)[cup.entries[1]].place == 1


def test_a_play_off_for_a_tie_that_a_correction_has_changed_gives_way():
    cup = Cup(KNOCKOUT | {"table_size": 3}, people=3).start()
    (played,) = cup.running
    first, second, third = cup.entries
    cup.play_round(merit=lambda entry: entry != third)
    assert seated(cup) == [{first, second}]
    correct(cup, played, [SideScore((0 if entry == second else 5,)) for entry in played.sides])
    assert seated(cup) == [{first, third}]


def test_the_preview_of_finishing_now_puts_last_whoever_has_had_only_a_bye():
    cup = Cup(SWISS, people=3, break_s=30).start().play_round()
    moves = look(cup, Finish()).effects.standings
    make(cup, Finish())
    assert {move.entry_id: move.rank for move in moves}[cup.entries[2]] == cup.ranks[2] == 3


def test_an_undo_leaves_a_bye_that_was_given_while_someone_was_away():
    cup = Cup({"format": "double-elimination"}, people=4).start()
    latecomer = cup.entries[3]
    cup.play_round(absent=[latecomer])
    entering.return_to_event(cup.people[3], cup.id)
    before = facts_of(catch_up(cup))
    undo(cup, make(cup, Disqualification(latecomer)), replays=True)
    assert facts_of(cup) == before


def test_someone_who_was_there_after_all_gets_their_seat_in_the_next_match_of_the_series():
    cup = Cup(SWISS | {"table_size": 3, "series": 2}, people=3).start()
    (played,) = cup.running
    cup.play_round(absent=cup.entries[2:])
    correct(cup, played, won_by(played, cup.entries[2]))
    assert not cup.running[0].match.seats.filter(has_left=True).exists()


def test_an_undo_ends_at_once_an_event_that_had_ended_for_want_of_players(time):
    cup = Cup(SWISS, people=3, break_s=30).start()
    absent, _ = cup.running[0].sides
    cup.play_round(absent=[absent])
    make(cup, withdrawal := Withdrawal((cup.entries[2],)))
    before = facts_of(after_the_break(cup, time))
    made = make(cup, Reinstatement(withdrawal.entry_ids))
    assert (before["status"], cup.event.status) == ("finished", "running")
    undo(cup, made)
    assert facts_of(cup) == before


def test_replacing_someone_who_is_banned_says_that_it_has_no_undo():
    cup = Cup(SWISS, people=4, break_s=30).start().play_round()
    bans.ban_player(cup.organizer, cup.id, cup.people[0].pk, "Rude")
    (loss,) = look(cup, Substitution(cup.people[0].pk, "Bo")).effects.losses
    assert loss.startswith("This cannot be undone")


def test_a_preview_that_takes_back_a_stage_counts_a_disqualification_made_in_it(time):
    cup = Cup(BEST_TWO | {"qualify": 3}, SWISS, people=4).start()
    cup.play_round().play_round().play_round()
    first, _, third, fourth = cup.entries
    make(cup, Disqualification(first))
    played = next(one for one in matches_of(cup) if set(one.sides) == {third, fourth})
    seen = look(cup, Correction(played.match_id, won_by(played, fourth), revision_of(played)))
    assert {move.entry_id: move.rank for move in seen.effects.standings}[first] == 4


@pytest.mark.slow
def test_inviting_a_substitute_offers_no_replay_since_accepting_makes_none(time):
    cup = Cup(DUELS, people=4, break_s=30, is_over_the_board=True).start().play_round()
    make(cup, Withdrawal((cup.entries[0],)))
    after_the_break(cup, time)
    assert look(cup, Substitution(cup.people[0].pk, "Bo")).started == ["Final"]
    seen = look(cup, Substitution(cup.people[0].pk, f"@{person().name}"))
    assert (seen.started, seen.if_they_stand) == ([], None)
    assert "Final" not in " ".join(seen.effects.tables)


@pytest.mark.slow
def test_a_substitute_is_called_to_a_table_that_the_opponent_has_left():
    cup = Cup(DUELS, people=2).start()
    make(cup, Withdrawal((cup.entries[1],)))
    substitute = members.substitute_player(cup.organizer, cup.id, cup.people[0].pk, "Bo")
    (played,) = catch_up(cup).running
    assert played.match.seats.get(has_left=False).player == substitute
