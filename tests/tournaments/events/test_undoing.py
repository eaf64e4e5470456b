"""An undo far from the plain path: it is exact, or its preview names what stays different."""

import pytest

from tests.tournaments.events.cup import KNOCKOUT, Cup, refused
from tests.tournaments.events.deciding import facts_of
from tests.tournaments.events.refereeing import (
    begin,
    catch_up,
    correct,
    look,
    make,
    matches_of,
    preview,
    undo,
    won_by,
)
from tournaments.events.actions.control import pausing
from tournaments.events.actions.entrants import bans, entering
from tournaments.events.decisions.length import Finish
from tournaments.events.decisions.reinstatements import Reinstatement
from tournaments.events.decisions.sanctions import Disqualification
from tournaments.events.decisions.undoing import undo_of
from tournaments.events.decisions.withdrawals import Withdrawal
from tournaments.events.reads.scoresheets import SideScore

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time"), pytest.mark.slow]

DUELS = {**KNOCKOUT, "table_size": 2}
DOUBLE = {"format": "double-elimination"}
ARENA = {"format": "arena", "table_size": 2, "minutes": 5}
LEAGUE = {"format": "round-robin", "table_size": 2}
BREAK_MS = 30_000


def after_the_break(cup, time):
    time.run(BREAK_MS)
    return catch_up(cup)


def test_nobody_can_pause_away_their_place_in_an_arena_that_has_not_begun():
    cup = Cup(DUELS | {"qualify": 2}, ARENA, people=2, break_s=30).start().play_round()
    assert refused(entering.pause_entry, cup.people[0], cup.id) == "no_pause"


def test_someone_who_had_paused_in_an_arena_that_comes_back_has_paused_again(time):
    cup = Cup(DUELS | {"qualify": 2}, ARENA, people=2, break_s=30).start().play_round()
    after_the_break(cup, time).play_round()
    entering.pause_entry(cup.people[0], cup.id)
    before = facts_of(catch_up(cup))
    made = correct(cup, matches_of(cup)[0], None, replays=True)
    assert not cup.running[0].match.seats.filter(has_left=True).exists()
    undo(cup, made, replays=True)
    assert cup.record.roster[cup.entries[0]].entry.status == "away"
    assert facts_of(cup) == before


def test_a_stage_that_ended_without_a_table_comes_back_ended(time):
    cup = Cup(DUELS | {"qualify": 2}, LEAGUE, people=2, break_s=30).start().play_round()
    make(cup, Withdrawal((cup.entries[1],)))
    before = facts_of(after_the_break(cup, time))
    made = correct(cup, matches_of(cup)[0], None, replays=True)
    assert (before["status"], cup.event.status) == ("finished", "running")
    undo(cup, made, replays=True)
    assert facts_of(cup) == before


def test_a_bracket_comes_back_in_place_of_one_with_another_shape(time):
    cup = Cup(LEAGUE | {"table_size": 3, "qualify": 3}, DOUBLE, people=3, break_s=30)
    cup.start().play_round()
    make(cup, withdrawal := Withdrawal((cup.entries[0],)))
    played = facts_of(catch_up(after_the_break(cup, time).play_round()))
    undone = undo(cup, cup.event.decisions.get(), replays=True)
    assert len(after_the_break(cup, time).record.tables[cup.record.current.pk]) == 2
    assert undone.entries == list(withdrawal.entry_ids)
    undo(cup, undone, replays=True)
    assert facts_of(cup) == played


def test_a_table_that_went_on_meanwhile_stops_when_the_later_one_is_back():
    cup = Cup(DUELS, people=4).start().play_round()
    semi, other, final = matches_of(cup)
    begin(final)
    correct(cup, semi, None, replays=False)
    before = facts_of(catch_up(cup.play_round()))
    made = correct(cup, other, won_by(other, max(other.sides)), replays=True)
    assert [played.table_id for played in cup.running] == [semi.table_id]
    undo(cup, made, replays=True)
    assert cup.running == []
    assert facts_of(cup) == before


def test_an_undo_says_that_a_match_is_not_played_again_while_a_later_table_stands():
    cup = Cup(DUELS, people=4, is_over_the_board=True).start()
    one, other = cup.running
    cup.decide(one)
    made = correct(cup, other, won_by(other, other.sides[0]))
    seen = look(cup, undo_of(cup.id, made.pk))
    said = f"A match at {other.table.title} is left without a result, and is not played again."
    assert said in seen.if_they_stand.losses
    assert said not in seen.effects.losses


def test_an_undo_says_that_a_walkover_lets_the_bracket_go_on():
    cup = Cup(DOUBLE, people=2).start()
    make(cup, Withdrawal((cup.entries[1],)))
    made = make(cup, Disqualification(cup.entries[0]))
    assert look(cup, undo_of(cup.id, made.pk)).effects.losses[-1].endswith("are then drawn.")


def test_an_undo_says_that_a_play_off_against_someone_who_is_out_is_not_needed():
    cup = Cup(DUELS, people=2).start().play_round(merit=lambda entry: 0)
    make(cup, Disqualification(cup.entries[1]))
    (playoff,) = cup.running
    made = correct(cup, playoff, won_by(playoff, cup.entries[0]))
    assert "is out or away" in look(cup, undo_of(cup.id, made.pk)).effects.losses[-1]


def test_someone_who_came_back_after_a_stage_is_away_in_it_again_after_an_undo():
    cup = Cup(LEAGUE | {"table_size": 3, "qualify": 2}, DUELS, people=3).start()
    cup.play_round(absent=cup.entries[2:])
    begin(cup.running[0])
    entering.return_to_event(cup.people[2], cup.id)
    before = facts_of(catch_up(cup))
    undo(cup, correct(cup, matches_of(cup)[0], None, replays=False), replays=True)
    assert facts_of(cup) == before


def test_a_play_off_that_a_return_brought_about_gives_way_to_the_next_stage():
    cup = Cup(KNOCKOUT | {"table_size": 3, "qualify": 2}, DUELS, people=3).start()
    cup.play_round(merit=lambda entry: entry != cup.entries[2])
    (playoff,) = cup.running
    make(cup, withdrawal := Withdrawal((cup.entries[1],)))
    correct(cup, playoff, None)
    before = facts_of(catch_up(cup.play_round()))
    made = make(cup, Reinstatement(withdrawal.entry_ids), replays=True)
    assert cup.running[0].is_playoff
    undo(cup, made, replays=True)
    assert facts_of(cup) == before


def test_a_preview_does_not_say_that_an_event_which_was_finished_early_reopens():
    cup = Cup(LEAGUE | {"table_size": 3, "qualify": 2}, LEAGUE | {"cycles": 2}, people=3)
    cup.start().play_round().play_round()
    make(cup, Finish())
    played = matches_of(cup)[0]
    sheet = [SideScore((cup.entries.index(entry),)) for entry in played.sides]
    said = " ".join(preview(cup, played, sheet).effects.tables)
    correct(cup, played, sheet, replays=True)
    assert cup.event.is_over
    assert "drawn afresh" in said
    assert "reopens" not in said


def test_someone_who_was_banned_during_the_event_stays_out_after_a_revocation_at_its_end(time):
    cup = Cup(LEAGUE, people=4, break_s=30).start().play_round()
    made = make(cup, Disqualification(cup.entries[0]))
    bans.ban_player(cup.organizer, cup.id, cup.people[0].pk, "Rude")
    time.jump(1)
    make(cup, Finish())
    undo(cup, made)
    assert cup.record.roster[cup.entries[0]].entry.status == "withdrawn"


def test_a_stage_that_comes_back_does_not_bring_back_a_revoked_disqualification():
    cup = Cup(LEAGUE | {"table_size": 4, "qualify": 2}, DUELS, people=4).start().play_round()
    barred = make(cup, Disqualification(cup.entries[3]))
    cup.play_round()
    played = matches_of(cup)[0]
    scores = dict(zip(cup.entries, (9, 3, 5, 1), strict=True))
    made = correct(cup, played, [SideScore((scores[one],)) for one in played.sides], replays=True)
    undo(cup, barred)
    undo(cup, made, replays=True)
    record = cup.record
    assert not record.facts_of(record.stages[0]).by_id[cup.entries[3]].disqualified


def test_a_stage_that_is_taken_back_in_a_pause_leaves_its_disqualified_finalist_last():
    cup = Cup(LEAGUE | {"qualify": 2}, DUELS, people=3, is_over_the_board=True).start()
    first, second, third = cup.play_round().play_round().play_round().entries
    pausing.pause_event(cup.organizer, cup.id)
    make(cup, Disqualification(first))
    deciding = next(one for one in matches_of(cup) if set(one.sides) == {second, third})

    correct(cup, deciding, won_by(deciding, third), replays=True)

    record = cup.record
    rows = record.current.format.standings(record.facts_of(record.current))
    assert [row.entrant for row in rows] == [third, second, first]
