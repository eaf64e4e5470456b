import pytest

from tests.tournaments.events.cup import HOUR_MS, IN_TEAMS, Cup, person, refused, told
from tests.tournaments.events.refereeing import catch_up, correct, differences, won_by
from tournaments.events.actions import over_the_board
from tournaments.events.actions.entrants import entering
from tournaments.events.actions.over_the_board import (
    confirm_report,
    dispute_report,
    enter_scores,
    report_scores,
)
from tournaments.events.reads.scoresheets import SideScore, outcome_of
from tournaments.matches import listings, play
from tournaments.matches.advance import advance_match
from tournaments.matches.models import Match
from tournaments.matches.referee.outcome import Source
from tournaments.ratings.models import Rating

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

ONE_ROUND = {"format": "swiss", "rounds": 1, "table_size": 2}
TWICE_AT_THREE = {"format": "round-robin", "table_size": 3, "cycles": 2}
ABSENT = SideScore((None,), is_absent=True)


def at_a_board(**changes):
    cup = Cup(ONE_ROUND, people=2, is_over_the_board=True, **changes).start()
    return cup, cup.running[0]


def outcome(*sheet):
    match = Match(game="beesmart", rules_version=1, seat_count=len(sheet), options={})
    return outcome_of(match, sheet, Source.REFEREE)


def scored(score, place=None):
    return SideScore((score,), place)


@pytest.mark.parametrize(
    ("sheet", "places"),
    [
        ([scored(8), scored(10), scored(8), scored(3)], (2, 1, 2, 4)),
        ([scored(8), scored(10), scored(8, 2), scored(3)], (3, 1, 2, 4)),
        ([scored(8, 3), scored(10), scored(8), scored(3)], (3, 1, 2, 4)),
        ([scored(9), scored(2, 1)], (2, 1)),
        ([scored(None, 1), scored(None, 1), scored(None)], (1, 1, 3)),
        ([ABSENT, scored(0), scored(4)], (3, 2, 1)),
    ],
)
def test_places_follow_from_scores_unless_they_are_chosen(sheet, places):
    assert outcome(*sheet).places == places


@pytest.mark.parametrize("wrong", [scored(None), scored(-1), scored(10**12), scored(1, 3)])
def test_a_blank_or_impossible_line_is_refused(wrong):
    assert refused(outcome, scored(5), wrong) == "bad_result"


def test_a_real_table_has_no_online_play_and_no_clock(time):
    cup, played = at_a_board(round_cap_s=600)
    for player in cup.people:
        play.attend_match(player, played.match_id)
    time.run(HOUR_MS)
    advance_match(played.match_id)

    (played,) = cup.advance().running
    assert (played.match.status, played.match.due_at, played.due_at) == ("waiting", None, None)
    assert (told("seated"), set(told("drawn"))) == ([], set(cup.people))
    assert listings.running_match_of(cup.people[0]) is None


def test_scores_and_their_correction_are_rated_in_a_pool_of_their_own():
    cup, played = at_a_board()
    enter_scores(cup.organizer, cup.id, played.match_id, won_by(played, cup.entries[0]))
    assert catch_up(cup).ranks == [1, 2]
    again = (cup.organizer, cup.id, played.match_id, won_by(played, cup.entries[1]))
    assert refused(enter_scores, *again) == "result_changed"

    correct(cup, played, won_by(played, cup.entries[1]))

    rated = Rating.objects.order_by("-mu").values_list("pool__variant", "player")
    assert list(rated) == [("over-the-board", player.pk) for player in reversed(cup.people)]
    assert not listings.lately_finished().exists()
    assert differences() == []


def test_a_report_counts_only_once_another_side_confirms_what_it_saw():
    cup, played = at_a_board()
    (ann, bob), where = cup.people, (cup.id, played.match_id)
    assert refused(report_scores, person(), *where, won_by(played, 0)) == "not_seated"
    mistyped = report_scores(ann, *where, won_by(played, cup.entries[0])).pk
    report = report_scores(ann, *where, won_by(played, cup.entries[1])).pk

    assert set(told(over_the_board.REPORTED)) == {bob}
    assert refused(confirm_report, ann, *where, report) == "own_report"
    assert refused(confirm_report, bob, *where, mistyped) == "report_changed"
    assert refused(report_scores, bob, *where, won_by(played, 0)) == "already_reported"
    assert cup.running

    confirm_report(bob, *where, report)
    assert cup.advance().ranks == [2, 1]


def test_a_dispute_calls_a_referee_whose_scores_close_the_call():
    cup, played = at_a_board()
    (ann, bob), where = cup.people, (cup.id, played.match_id)
    report = report_scores(ann, *where, won_by(played, cup.entries[0]))

    dispute_report(bob, *where, report.pk)

    waiting = cup.event.calls.filter(closed_at=None)
    assert list(waiting.values_list("player", "match")) == [(bob.pk, played.match_id)]
    enter_scores(cup.organizer, *where, won_by(played, cup.entries[1]))
    assert not waiting.exists()


def test_a_withdrawal_gives_the_last_side_at_a_real_table_a_walkover():
    cup, played = at_a_board()
    entering.withdraw_from_event(cup.people[0], cup.id)
    assert cup.record.results[played.match_id].source == "walkover"
    assert cup.advance().ranks == [2, 1]


def test_an_odd_one_out_gets_a_guest_for_a_partner_and_each_player_a_score():
    cup = Cup(ONE_ROUND, people=3, is_over_the_board=True, **IN_TEAMS).start()
    (played,) = cup.running
    assert [player.name for player in cup.placed if player.user is None] == ["Stand-in"]

    enter_scores(cup.organizer, cup.id, played.match_id, [SideScore((1, 2)), SideScore((4, 0))])

    result = cup.record.results[played.match_id]
    assert (result.places, result.scores) == ([3, 1, 3, 1], [1, 4, 2, 0])


@pytest.mark.slow
def test_someone_who_left_before_the_draw_gets_no_scores_until_they_are_back():
    cup = Cup(TWICE_AT_THREE, people=3, is_over_the_board=True).start()
    entering.withdraw_from_event(cup.people[0], cup.id)
    sheet = [scored(3), scored(2), scored(1)]
    enter_scores(cup.organizer, cup.id, cup.running[0].match_id, sheet)
    later = catch_up(cup).running[0].match_id
    assert refused(enter_scores, cup.organizer, cup.id, later, sheet) == "left_before_draw"
    assert refused(report_scores, cup.people[1], cup.id, later, sheet) == "left_before_draw"
    entering.return_to_event(cup.people[0], cup.id)
    assert enter_scores(cup.organizer, cup.id, later, sheet).places == (1, 2, 3)


@pytest.mark.slow
def test_someone_who_missed_a_table_is_no_longer_away_once_they_have_played_another():
    cup = Cup(TWICE_AT_THREE, people=3, is_over_the_board=True).start()
    cup.play_round(absent=cup.entries[:1])
    team = cup.record.roster[cup.entries[0]]
    assert cup.record.status_of(team) == "away"
    enter_scores(cup.organizer, cup.id, cup.running[0].match_id, [scored(3), scored(2), scored(1)])
    assert cup.record.status_of(team) == "present"
