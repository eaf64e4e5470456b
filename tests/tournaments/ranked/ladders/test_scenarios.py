"""Each way in which a challenge ends moves the ladder once, also when workers and players race."""

from functools import partial

import pytest

from tests.support.racing import outcomes, race
from tests.tournaments.ranked.ladders.club import NOW, Club, wait_until, work
from tournaments.core import clock
from tournaments.matches import play
from tournaments.matches.advance import advance_match
from tournaments.matches.models import Match, Result
from tournaments.matches.rulings import cap_match
from tournaments.ranked.ladders import challenging
from tournaments.ranked.ladders.driver import advance_challenge
from tournaments.ranked.models import Challenge
from workers.matches import settle_results

pytestmark = pytest.mark.usefixtures("db", "nudges")
RESIGN = {"type": "resign"}
THINKING_MS = 5_000
"""With instant moves, a whole match would fit in before a silent player forfeits."""


def act(player, challenge, action):
    turn = play.show_match(player, challenge.match_id)["turn"]
    message = {"id": f"{player.pk}-{turn}-{action['type']}", "turn": turn, "action": action}
    play.play_action(player, challenge.match_id, message, clock.now_ms())


def attend(time, challenge, *players):
    time.beat()
    for player in players:
        play.attend_match(player, challenge.match_id)


def run_to_the_end(time, challenge, *movers):
    """The movers take their first legal action. Anyone else is silent."""
    for _ in range(3000):
        match = Match.objects.get(pk=challenge.match_id)
        if match.ended_at:
            return
        for player in movers:
            if legal := play.attend_match(player, match.pk)["legal"]:
                act(player, challenge, legal[0])
                time.run(THINKING_MS)
                break
        else:
            time.run(max(1, clock.to_ms(match.due_at) - clock.now_ms()))
            advance_match(match.pk)
    raise AssertionError("The match does not end.")


def played(time, challenge):
    """One lap, which these dice give to the challenger."""
    attend(time, challenge, *challenge.players)
    cap_match(challenge.match_id)
    run_to_the_end(time, challenge, *challenge.players)
    assert Result.objects.get().leavers == []


def resigned(time, challenge):
    attend(time, challenge, *challenge.players)
    act(challenge.defender, challenge, RESIGN)


def timed_out(time, challenge):
    attend(time, challenge, *challenge.players)
    run_to_the_end(time, challenge, challenge.challenger)
    assert Result.objects.get().leavers == [2]


def no_show(time, challenge):
    attend(time, challenge, challenge.challenger)
    run_to_the_end(time, challenge)


def aborted(time, challenge):
    time.beat()
    act(challenge.defender, challenge, RESIGN)
    no_show(time, challenge)


@pytest.fixture(autouse=True)
def same_dice_and_seats(monkeypatch):
    monkeypatch.setattr(Match._meta.get_field("seed"), "_get_default", lambda: "6")
    monkeypatch.setattr(
        "tournaments.ranked.ladders.driver._random.sample", lambda players, k: list(players)
    )


def finish_twice(challenge):
    work(challenge)
    advance_challenge(challenge.pk)
    return work(challenge)


@pytest.mark.parametrize("route", [played, resigned, timed_out, no_show])
def test_each_route_to_a_win_moves_the_ladder_once(time, route):
    club = Club(game="bee-careful")
    challenge = club.seat("db")
    route(time, challenge)
    assert finish_twice(challenge).winner == club["d"]
    assert (club.order, club.climbs) == ("adbc", 1)


def test_nothing_moves_if_both_stay_away(time):
    club = Club()
    challenge = club.seat("ba")
    run_to_the_end(time, challenge)
    assert (work(challenge).ending, club.order) == ("deserted", "abcd")


def test_number_one_who_declines_aborts_or_ignores_every_challenge_sinks(time):
    club = Club()
    challenging.concede_challenge(club["a"], club.challenge("ba").pk)
    assert club.order == "bacd"
    challenge = club.seat("ca")
    aborted(time, challenge)
    work(challenge)
    assert club.order == "bcad"
    challenge = club.challenge("da")
    assert wait_until(time, challenge.answer_by, challenge).ending == "unanswered"
    assert club.order == "bcda"


@pytest.mark.django_db(transaction=True)
def test_the_same_challenge_twice_at_once_gives_one_match_and_one_move(time):
    club = Club()
    send = (challenging.send_challenge, club["c"], club.id, club["a"].pk, NOW)
    assert outcomes(send, send) == ["already_challenged", "done"]
    challenge = Challenge.objects.get()
    accept = (challenging.accept_time, club["a"], challenge.pk, None)
    assert outcomes(accept, accept) == ["done", "too_late"]
    advance = partial(advance_challenge, challenge.pk)
    race(advance, advance, advance)
    assert Match.objects.count() == 1

    challenge.refresh_from_db()
    resigned(time, challenge)
    race(settle_results, settle_results, advance, advance)
    assert (club.order, club.climbs) == ("cabd", 1)


@pytest.mark.django_db(transaction=True)
def test_two_challenges_that_end_at_once_leave_a_whole_ladder(time):
    club = Club()
    first, second = club.challenge("ca"), club.challenge("db")
    declines = [(challenging.concede_challenge, one.defender, one.pk) for one in (first, second)]
    assert outcomes(*declines, *declines) == ["done", "done", "too_late", "too_late"]
    assert (club.order, club.climbs) == ("cadb", 2)
