"""A challenge whose table has opened is decided by its match, whatever happens meanwhile."""

import pytest

from tests.tournaments.events.cup import refused
from tests.tournaments.ranked.ladders.club import Club, rule, work
from tournaments.core import clock
from tournaments.matches import play
from tournaments.matches.referee.outcome import Source
from tournaments.notices.words import in_words
from tournaments.ranked.ladders import joining, organizing, vacations

pytestmark = pytest.mark.usefixtures("db", "nudges", "time")


def begin(club, pair):
    challenge = club.seat(pair)
    for player in challenge.players:
        play.attend_match(player, challenge.match_id)
    return challenge


def resign(player, challenge):
    move = {"id": "resign", "turn": None, "action": {"type": "resign"}}
    play.play_action(player, challenge.match_id, move, clock.now_ms())
    return work(challenge)


def last_word(player):
    notice = player.notices.filter(kind="challenge-ended").latest("pk")
    return in_words([notice.message])[0].split(". ")[-1]


def leave(club, letter):
    joining.leave_ladder(club[letter], club.id)


def remove(club, letter):
    organizing.remove_player(club.organizer, club.id, club[letter].pk, "Moved away")


@pytest.mark.parametrize("go", [leave, remove])
def test_the_challenger_climbs_to_the_place_of_a_defender_who_has_gone(go):
    club = Club("abcde")
    challenge = begin(club, "eb")
    go(club, "b")
    assert club.order == "acde"
    assert resign(club["b"], challenge).winner == club["e"]
    assert club.order == "aecd"
    assert last_word(club["e"]) == "You are number 2."
    assert last_word(club["b"]) == "You are no longer on the ladder."

    rule(challenge, "eb", Source.VOID)
    assert club.order == "acde"


def test_the_place_at_stake_follows_what_else_happens_on_the_ladder():
    club = Club("abcde")
    challenge = begin(club, "eb")
    leave(club, "b")
    club.play("da", "d")
    resign(club["b"], challenge)
    assert club.order == "daec"


@pytest.mark.parametrize("loser", "ac")
def test_a_challenger_who_has_gone_moves_nobody(loser):
    club = Club()
    challenge = begin(club, "ca")
    leave(club, "c")
    assert resign(club[loser], challenge).ending == "played"
    assert (club.order, last_word(club["a"])) == ("abd", "You are number 1.")


def test_a_defender_escapes_neither_by_a_vacation_nor_by_joining_again():
    club = Club()
    challenge = begin(club, "ca")
    assert refused(vacations.start_vacation, club["a"], club.id, 3) == "challenge_open"
    leave(club, "a")
    assert refused(joining.join_ladder, club["a"], club.id) == "challenge_open"
    resign(club["a"], challenge)
    joining.join_ladder(club["a"], club.id)
    assert club.order == "cbda"


def test_a_match_that_is_on_when_the_ladder_closes_still_counts():
    club = Club()
    challenge = begin(club, "ca")
    organizing.close_ladder(club.organizer, club.id)
    assert "still count" in in_words([club["d"].notices.latest("pk").message])[0]
    resign(club["a"], challenge)
    assert club.order == "cabd"
    assert [last_word(club[one]) for one in "ca"] == ["You are number 1.", "You are number 2."]


def test_whoever_loses_an_opponent_before_the_match_is_told_their_new_place():
    club = Club()
    challenge = club.challenge("ca")
    leave(club, "a")
    assert (work(challenge).ending, club.order) == ("called_off", "bcd")
    assert last_word(club["c"]) == "You are number 2."
