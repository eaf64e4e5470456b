"""Whose word makes a report the result, at real tables of every size."""

import pytest

from tests.tournaments.events.cup import IN_TEAMS, Cup, refused, told
from tests.tournaments.events.deciding import disqualify
from tests.tournaments.events.test_calls import standing
from tournaments.events.actions import over_the_board
from tournaments.events.actions.control import calls
from tournaments.events.actions.entrants import entering, members
from tournaments.events.entries.place_moves import move_place
from tournaments.events.models import ScoreReport
from tournaments.events.reads.agreement import standing_agreement
from tournaments.events.reads.scoresheets import SideScore
from tournaments.players.guests import create_guest

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time"), pytest.mark.slow]


class Board:
    """One real table. Players are named by their place in `people`, side after side."""

    def __init__(self, size, rounds=1, **changes):
        stage = {"format": "swiss", "rounds": rounds, "table_size": size}
        people = size * 2 if changes else size
        self.cup = Cup(stage, people=people, is_over_the_board=True, **changes).start()
        self.sit()

    def sit(self):
        (self.played,), roster = self.cup.running, self.cup.record.roster
        self.people = [one for entry in self.played.sides for one in roster[entry].players]
        self.where = (self.cup.id, self.played.match_id)

    def sheet(self, scores):
        size = self.cup.event.team_size
        return [SideScore((score,) * size, is_absent=score is None) for score in scores]

    def report(self, who, *scores):
        over_the_board.report_scores(self.people[who], *self.where, self.sheet(scores))

    def confirm(self, who):
        report = ScoreReport.objects.get().pk
        return over_the_board.confirm_report(self.people[who], *self.where, report)

    def dispute(self, who):
        over_the_board.dispute_report(self.people[who], *self.where, ScoreReport.objects.get().pk)

    def enter(self, *scores):
        over_the_board.enter_scores(self.cup.organizer, *self.where, self.sheet(scores))

    @property
    def result(self):
        return self.cup.record.results.get(self.played.match_id)


@pytest.mark.parametrize("size", [3, 4, 5])
def test_a_dispute_outlasts_a_report_that_is_sent_again_or_changed(size):
    board, rest = Board(size), [1] * (size - 2)
    board.report(0, 9, 3, *rest)
    board.dispute(1)
    for first in (9, 8, 9):
        board.report(0, first, 3, *rest)
        assert refused(board.confirm, 2) == "disputed"
        assert refused(board.report, 2, first, 3, *rest) == "disputed"
    assert board.result is None
    assert board.confirm(1)
    assert not board.cup.event.calls.filter(closed_at=None).exists()


def test_a_disputer_s_own_scores_wait_for_whoever_reported_first():
    board = Board(3)
    board.report(0, 9, 3, 1)
    board.dispute(1)
    board.report(1, 3, 9, 1)
    assert refused(board.confirm, 2) == "disputed"
    board.report(0, 3, 9, 1)
    assert board.result.scores == [3, 9, 1]


def test_each_of_several_disputers_has_to_agree_to_the_same_scores():
    board = Board(4)
    board.report(0, 9, 3, 2, 1)
    board.dispute(1)
    board.dispute(2)
    assert not board.confirm(1)
    board.report(0, 9, 3, 4, 1)
    assert not board.confirm(2)
    assert board.confirm(1)


def test_a_partner_cannot_end_a_dispute():
    board = Board(2, **IN_TEAMS)
    board.report(0, 5, 1)
    assert refused(board.confirm, 1) == "own_report"
    board.dispute(2)
    assert refused(board.confirm, 3) == "disputed"
    board.report(3, 4, 1)
    assert not board.confirm(0)
    assert board.confirm(2)


@pytest.mark.parametrize("how", ["is disqualified", "is replaced"])
def test_the_dispute_of_someone_who_has_gone_waits_for_a_referee(how):
    board = Board(3)
    board.report(0, 9, 3, 1)
    board.dispute(1)
    if how == "is disqualified":
        disqualify(board.cup.organizer, board.cup.id, board.played.sides[1], "Rude")
    else:
        members.substitute_player(board.cup.organizer, board.cup.id, board.people[1].pk, "Sub")
    assert refused(board.confirm, 2) == "disputed"
    assert standing_agreement(board.cup.running[0]).needs_referee
    board.enter(9, 3, 1)
    assert board.result


def test_going_home_does_not_end_a_dispute():
    board = Board(3)
    board.report(0, 9, 3, 1)
    board.dispute(1)
    entering.withdraw_from_event(board.people[1], board.cup.id)
    assert refused(board.confirm, 2) == "disputed"
    assert board.confirm(1)


def test_a_dispute_follows_its_player_to_another_device():
    board = Board(3)
    board.report(0, 9, 3, 1)
    board.dispute(1)
    member, board.people[1] = board.people[1].entered.get(), create_guest()
    move_place(board.cup.event, member, board.people[1])
    assert board.confirm(1)


@pytest.mark.parametrize("size", [2, 3, 5])
def test_others_cannot_make_a_player_absent(size):
    board = Board(size)
    board.report(0, *[5] * (size - 1), None)
    assert not any(board.confirm(who) for who in range(1, size - 1))
    assert len(standing("referee-call")) == 1
    assert board.confirm(size - 1)
    assert board.result.forfeits == [size]


def test_someone_who_was_absent_is_no_witness_to_the_scores():
    board = Board(3)
    board.report(0, 9, 3, None)
    assert not board.confirm(2)
    assert board.confirm(1)


def test_someone_who_has_withdrawn_is_not_waited_for():
    board = Board(3)
    entering.withdraw_from_event(board.people[2], board.cup.id)
    board.report(0, 9, 3, None)
    assert (board.confirm(1), told("referee-call")) == (True, [])


def test_whoever_was_left_out_of_the_confirmation_is_told_the_result():
    board = Board(4)
    board.report(0, 9, 3, 2, 1)
    board.confirm(1)
    assert told(over_the_board.ENTERED) == board.people[2:]
    assert "is 3rd (2). If that is wrong, tell a referee." in "".join(standing("scores-entered"))


def test_a_dispute_in_the_next_round_rings_again_and_names_its_own_table():
    board = Board(2, rounds=2)
    disputer = board.people[1]
    board.report(0, 9, 3)
    board.dispute(1)
    board.confirm(1)
    assert standing("referee-call") == []

    board.cup.advance()
    board.sit()
    who = board.people.index(disputer)
    board.report(1 - who, 9, 3)
    board.dispute(who)
    assert standing("referee-call") == ["Round 2, Table 1 calls a referee in Club night."]
    assert calls.latest_call(disputer, board.cup.event).match_id == board.played.match_id


def test_a_dispute_rings_although_the_player_has_a_call_open():
    board = Board(2)
    calls.call_referee(board.people[1], board.cup.id, "We lost a die")
    board.report(0, 9, 3)
    board.dispute(1)
    assert len(told("referee-call")) == 2
