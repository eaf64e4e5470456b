"""What a referee or an entrant reads before a decision, and who hears of it afterwards."""

from decimal import Decimal

import pytest

from tests.support.clients import browser_of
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
    undo,
    won_by,
)
from tournaments.events.actions import over_the_board
from tournaments.events.actions.entrants import entering
from tournaments.events.decisions import deciding
from tournaments.events.decisions.corrections import Correction
from tournaments.events.decisions.length import Finish, Rounds
from tournaments.events.decisions.sanctions import Disqualification, Penalty
from tournaments.events.decisions.substitutions import Substitution
from tournaments.events.decisions.withdrawals import Withdrawal
from tournaments.events.driver import fields
from tournaments.events.models import Event
from tournaments.events.reads.held_draws import held_draw
from tournaments.events.reads.scoresheets import SideScore
from tournaments.notices.models import Notice

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time"), pytest.mark.slow]

DUELS = {**KNOCKOUT, "table_size": 2}
SWISS = {"format": "swiss", "rounds": 3, "table_size": 2}
ROUND_ROBIN = {"format": "round-robin", "table_size": 2}


def said(cup, change):
    return " ".join(look(cup, change).effects.tables)


def moves():
    notices = Notice.objects.filter(kind=fields.KIND).order_by("pk")
    return [(one.player, "not out after all" in one.text) for one in notices]


def test_a_loser_is_told_of_a_place_in_the_final_and_of_losing_it_again():
    cup = Cup(DUELS, people=4, break_s=30).start().play_round()
    loser = cup.people[3]
    undo(cup, make(cup, Disqualification(cup.entries[0])))
    assert moves() == [(loser, True), (loser, False)]
    entering.withdraw_from_event(cup.people[0], cup.id)
    entering.return_to_event(cup.people[0], cup.id)
    assert moves() == [(loser, True), (loser, False)] * 2


def test_everyone_is_told_when_a_finished_event_reopens_and_only_then():
    cup = catch_up(Cup(DUELS, people=4).start().play_out())
    semi, _, final = matches_of(cup)
    correct(cup, final, won_by(final, max(final.sides)))
    assert told(deciding.REOPENED) == []
    correct(cup, semi, won_by(semi, max(semi.sides)), replays=True)
    assert told(deciding.REOPENED) == cup.people


@pytest.mark.parametrize("is_over_the_board", [False, True])
def test_opponents_who_are_withdrawn_together_both_lose(is_over_the_board):
    cup = Cup(SWISS, people=4, is_over_the_board=is_over_the_board).start()
    played = cup.running[0]
    if not is_over_the_board:
        begin(played)
    before = facts_of(cup)
    made = make(cup, Withdrawal(tuple(played.sides)))
    assert [row.points for row in facts_of(cup)["standings"][0]] == [0] * 4
    assert differences() == []
    undo(cup, made, replays=True)
    assert (facts_of(cup)["tables"], len(cup.running)) == (before["tables"], 2)


def test_an_event_that_the_staff_emptied_by_mistake_can_go_on():
    cup = Cup(DUELS, people=2, is_over_the_board=True).start()
    everyone = Withdrawal(tuple(cup.entries))
    assert said(cup, everyone).endswith("Nobody wins it.")
    undo(cup, make(cup, everyone))
    (played,) = cup.running

    absent = [SideScore((None,), is_absent=True)] * 2
    over_the_board.enter_scores(cup.organizer, cup.id, played.match_id, absent)
    assert catch_up(cup).event.status == "finished"
    correct(cup, played, won_by(played, cup.entries[1]))
    assert cup.ranks == [2, 1]


def test_two_referees_do_not_give_one_penalty_twice_unawares():
    cup = Cup(SWISS, people=4).start()
    penalty, other = (Penalty(entry, Decimal(1)) for entry in cup.entries[:2])
    token, others_token = look(cup, penalty).token, look(cup, other).token
    make(cup, penalty, token=token)
    assert refused(make, cup, penalty, None, token) == "stale_preview"
    assert "on top of a penalty of 1 point, which was given for: Misread" in said(cup, penalty)
    assert look(cup, other).token == others_token


def test_finishing_warns_of_unconfirmed_scores_and_its_undo_brings_back_the_same_tables():
    cup = Cup(SWISS, people=5, is_over_the_board=True).start().play_round()
    played, tables = cup.running[0], set(cup.record.sides)
    reporter = cup.record.roster[played.sides[0]].players[0]
    over_the_board.report_scores(reporter, cup.id, played.match_id, won_by(played, played.sides[0]))

    (loss,) = look(cup, Finish()).effects.losses
    made = make(cup, Finish())

    assert f"reported for {played.title} are not confirmed" in loss
    assert told(deciding.REDRAWN) == []
    undo(cup, made)
    assert (set(cup.record.sides), len(cup.running)) == (tables, 2)
    assert told(deciding.REOPENED) == cup.people


def test_a_preview_says_that_a_held_draw_has_to_be_made_again():
    cup = Cup(SWISS, people=4, reviews_draws=True).start()
    assert "has to draw again" in said(cup, Withdrawal((cup.entries[0],)))
    assert "draw again" not in said(cup, Substitution(cup.people[0].pk, "Bo"))
    assert "draw again" not in browser_of(cup.people[0]).get(f"{cup.url}withdraw/").text
    assert held_draw(cup.event)


def test_a_preview_before_the_start_has_nothing_to_say():
    cup = Cup(SWISS, people=4)
    for change in (Withdrawal((cup.entries[0],)), Substitution(cup.people[0].pk, "Bo")):
        assert said(cup, change) == ""


def test_a_preview_names_the_stage_of_a_later_round_and_gives_the_final_ranks():
    cup = Cup(SWISS | {"rounds": 1, "qualify": 2}, ROUND_ROBIN, people=4, is_over_the_board=True)
    first = matches_of(cup.start().play_round())[0]
    flip = Correction(first.match_id, won_by(first, max(first.sides)), 1)
    assert look(cup, flip).started == ["Stage 2, Round 1, Table 1"]
    final_ranks = look(cup, Disqualification(cup.entries[0])).effects.final_ranks
    assert (final_ranks[-1].entry_id, final_ranks[-1].rank) == (cup.entries[0], 4)


@pytest.mark.parametrize(("rounds", "words"), [(1, "no longer count"), (2, "so far stand")])
def test_whoever_leaves_a_round_robin_reads_what_becomes_of_their_results(rounds, words):
    cup = Cup(ROUND_ROBIN, people=4).start()
    for _ in range(rounds):
        cup.play_round()
    assert words in browser_of(cup.people[0]).get(f"{cup.url}withdraw/").text


def test_a_qualifier_who_leaves_and_an_organizer_who_bans_read_who_would_get_the_place():
    cup = Cup(DUELS, people=4, break_s=30).start().play_round()
    first, fourth = cup.people[0], cup.people[3]
    sentence = f"Final would have {fourth.name} in place of {first.name}."
    assert sentence in browser_of(first).get(f"{cup.url}withdraw/").text
    page = browser_of(cup.organizer).get(f"{cup.url}manage/entrants/players/{first.pk}/")
    assert sentence in page.text


def test_finishing_a_knockout_early_warns_that_a_bye_is_no_result_and_offers_the_way_back():
    cup = Cup(DUELS, people=3).start().play_round()
    assert said(cup, Finish()).endswith(f"ranks last and wins nothing: {cup.people[0].name}.")
    made = make(cup, Finish())
    room = browser_of(cup.organizer).get(f"{cup.url}manage/control/").text
    assert (f"/undo/{made.pk}/" in room, "Add rounds" in room) == (True, False)


@pytest.mark.parametrize(("stage", "is_offered"), [(SWISS, True), (DUELS, False)])
def test_more_rounds_are_offered_after_the_end_only_where_there_can_be_any(stage, is_offered):
    cup = Cup(stage, people=4).start().play_out()
    room = browser_of(cup.organizer).get(f"{cup.url}manage/control/").text
    assert ("Add rounds" in room) == is_offered


def test_undoing_a_round_that_was_added_to_an_old_event_puts_its_ranks_back():
    cup = catch_up(Cup(SWISS, people=4).start().play_out())
    Event.objects.update(keeps_ranks=True)
    for entry, rank in zip(cup.entries, (2, 1, 4, 3), strict=True):
        cup.event.entries.filter(pk=entry).update(rank=rank, earned_rank=rank)
    undo(cup, make(cup, Rounds(1, 4)), replays=True)
    assert (cup.ranks, cup.event.keeps_ranks) == ([2, 1, 4, 3], True)


def test_a_preview_says_that_an_account_is_only_invited_to_substitute():
    cup = Cup(SWISS, people=2).start()
    person("bo")
    assert "bo is invited" in said(cup, Substitution(cup.people[0].pk, "@bo"))
    assert "invited" not in said(cup, Substitution(cup.people[0].pk, "Cleo"))


def test_the_control_room_shows_who_has_been_taken_off_a_real_table():
    cup = Cup(SWISS | {"table_size": 3}, people=3, is_over_the_board=True).start()
    make(cup, Withdrawal((cup.entries[0],)))
    (row,) = browser_of(cup.organizer).get(f"{cup.url}manage/control/").context["page"]
    assert {one.entry: one.word for one in row.sitters if one.word} == {cup.entries[0]: "withdrawn"}


def test_a_stage_that_ends_again_at_once_is_previewed_as_ended():
    cup = Cup(SWISS | {"rounds": 1, "qualify": 2}, DUELS, people=5).start().play_round()
    first = matches_of(cup)[0]
    change = Correction(first.match_id, won_by(first, max(first.sides)), 1)
    moved = {move.entry_id: move.rank for move in look(cup, change).effects.standings}
    assert moved == {min(first.sides): 3, max(first.sides): 1}
