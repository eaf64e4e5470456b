from datetime import UTC, datetime, timedelta
from datetime import time as hour

import pytest

from games.registry import get_game
from tests.tournaments.events.cup import HOUR_MS, MINUTE_MS, person, refused, told
from tests.tournaments.ranked.ladders.club import (
    DAY_MS,
    NOW,
    Club,
    in_hours,
    rule,
    wait_until,
    work,
)
from tournaments.core import clock
from tournaments.matches import play
from tournaments.matches.referee.outcome import Source
from tournaments.notices.models import Notice
from tournaments.notices.words import in_words
from tournaments.organizations import audit
from tournaments.players.guests import create_guest
from tournaments.ranked.ladders import joining, organizing, timetable, vacations, verification
from tournaments.ranked.ladders.challenging import (
    Offer,
    accept_time,
    concede_challenge,
    offer_times,
)
from tournaments.ranked.ladders.terms import Terms
from tournaments.ranked.models import Challenge, Ladder, Rung
from workers.players import BAN_LISTENERS, DEPARTURE_LISTENERS

pytestmark = pytest.mark.usefixtures("db", "time", "nudges")


def test_a_challenge_goes_upward_within_the_range_and_the_limits(time):
    club = Club(challenge_range=2)
    assert refused(club.challenge, "ab") == refused(club.challenge, "aa") == "not_above"
    assert refused(club.challenge, "da") == "out_of_range"
    challenge = club.challenge("db")
    assert refused(club.challenge, "dc") == "too_many_sent"
    assert refused(club.challenge, "cb") == "too_many_received"
    concede_challenge(club["d"], challenge.pk)
    time.jump(3 * DAY_MS - 1)
    assert refused(club.challenge, "db") == "too_soon"
    time.jump(1)
    club.challenge("db")
    assert club.order == "abcd"


def test_an_offer_needs_one_to_three_times_with_notice_and_inside_the_deadline():
    club = Club()
    for offer in (Offer(), in_hours(0.5), in_hours(241), in_hours(2, 3, 4, 5)):
        assert refused(club.challenge, "ba", offer) == "bad_times"
    assert not Challenge.objects.exists()


def test_a_counter_offer_is_accepted_reminded_of_and_opened_on_time(time):
    club = Club()
    challenge, counter = club.challenge("ba", in_hours(5)), in_hours(30, 50)
    offer_times(club["a"], challenge.pk, Offer(counter.times, time_zone="Asia/Tokyo"))
    start = counter.times[1]
    assert refused(accept_time, club["a"], challenge.pk, start) == "offer_gone"
    assert refused(accept_time, club["b"], challenge.pk, in_hours(5).times[0]) == "offer_gone"
    assert refused(accept_time, club["c"], challenge.pk, start) == "not_entered"
    accept_time(club["b"], challenge.pk, start)
    scheduled = Notice.objects.get(kind="challenge-scheduled", player=club["a"])
    assert "Asia/Tokyo" in in_words([scheduled.letter])[0]
    for lead in (timedelta(days=1), timedelta(minutes=15), timedelta(milliseconds=1)):
        assert wait_until(time, start - lead, challenge).match is None
    assert len(told("challenge-reminder")) == 4
    assert wait_until(time, start, challenge).match.kind == "ranked"
    assert set(told("seated")) == {club["a"], club["b"]}


def test_an_offer_cannot_be_taken_up_when_its_maker_no_longer_expects_it(time):
    club, offer = Club(), in_hours(1)
    challenge = club.challenge("ba", Offer(offer.times, now=True))
    time.jump(30 * MINUTE_MS)
    for chosen in (None, *offer.times):
        assert refused(accept_time, club["a"], challenge.pk, chosen) == "offer_gone"


def test_an_agreed_time_stands_until_another_is_accepted():
    club, offer = Club(), in_hours(5)
    challenge = club.challenge("ba", offer)
    accept_time(club["a"], challenge.pk, offer.times[0])
    offer_times(club["a"], challenge.pk, NOW)
    assert work(challenge).starts_at == offer.times[0]
    accept_time(club["b"], challenge.pk, None)
    assert work(challenge).status == "playing"


def test_nobody_is_called_to_two_tables(time):
    club, offer = Club(), in_hours(2)
    accept_time(club["a"], (later := club.challenge("ba", offer)).pk, offer.times[0])
    clashing = club.challenge("cb", offer)
    assert refused(accept_time, club["b"], clashing.pk, offer.times[0]) == "time_taken"
    offer_times(club["b"], clashing.pk, NOW)
    accept_time(club["c"], clashing.pk, None)
    playing = work(clashing)
    assert wait_until(time, offer.times[0], later).match is None
    time.jump(MINUTE_MS)
    rule(playing, "b")
    assert work(later).match is not None


def test_renewing_an_offer_gives_the_other_side_neither_less_nor_more_time(time):
    club = Club()
    challenge = club.challenge("ba")
    time.jump(DAY_MS)
    offer_times(club["b"], challenge.pk, NOW)
    assert work(challenge).answer_by == challenge.answer_by


def test_a_challenger_who_ignores_a_counter_offer_is_reminded_and_loses(time):
    club = Club()
    offer_times(club["a"], (challenge := club.challenge("ba")).pk, in_hours(100))
    wait_until(time, challenge.answer_by - timedelta(hours=12), challenge)
    assert told("challenge-reminder") == [club["b"]]
    time.jump(12 * HOUR_MS)
    assert refused(offer_times, club["b"], challenge.pk, NOW) == "too_late"
    assert (work(challenge).winner, club.order) == (club["a"], "abcd")


@pytest.mark.parametrize("turns", ["abab", "ababa"])
def test_neither_side_wins_by_useless_offers_up_to_the_last_moment(time, turns):
    club = Club()
    challenge = club.challenge("ba")
    for letter in turns:
        time.jump(10 * DAY_MS // len(turns) - 1)
        work(challenge)
        offer_times(club[letter], challenge.pk, NOW)
    challenge = wait_until(time, challenge.play_by, challenge)
    assert (challenge.status, challenge.starts_at.time()) == ("scheduled", hour(19))
    assert challenge.starts_at - clock.now() >= timedelta(days=1)
    assert wait_until(time, challenge.starts_at, challenge).status == "playing"


def test_the_default_time_follows_the_ladders_own_clocks():
    ladder = Ladder(default_time=hour(19), time_zone="America/New_York")
    after = datetime(2027, 3, 13, 1, tzinfo=UTC)
    assert timetable.default_start(ladder, after) == datetime(2027, 3, 14, 23, tzinfo=UTC)


def test_a_start_that_the_site_slept_through_is_set_anew(time):
    club, offer = Club(), in_hours(2)
    accept_time(club["a"], (challenge := club.challenge("ba", offer)).pk, offer.times[0])
    time.jump(5 * HOUR_MS)
    assert work(challenge).starts_at > clock.now()


def test_a_defence_and_a_tie_move_nobody():
    club = Club()
    assert (club.play("ba", "a").ending, club.play("dc", "dc").ending) == ("played", "tied")
    assert club.order == "abcd"


def test_a_win_takes_the_place_that_the_defender_has_by_then_and_never_a_lower_one():
    club = Club(max_open_challenges=2)
    waiting = club.challenge("db")
    club.play("ba", "b")
    concede_challenge(club["b"], waiting.pk)
    assert club.order == "dbac"
    waiting = club.challenge("ca")
    club.play("cd", "c")
    concede_challenge(club["a"], waiting.pk)
    assert club.order == "cdba"


def test_corrections_and_a_void_move_the_challenger_back_and_forth(time):
    club = Club()
    challenge = club.play("db", "d")
    for winners, source, order in [
        ("b", Source.REFEREE, "abcd"),
        ("d", Source.REFEREE, "adbc"),
        ("bd", Source.VOID, "abcd"),
    ]:
        time.jump(1)
        rule(challenge, winners, source)
        assert club.order == order
    club.challenge("db")


def test_a_correction_after_later_results_gives_the_order_of_a_clean_history(time):
    club = Club()
    challenge = club.play("db", "d")
    time.jump(1)
    later = club.play("da", "d")
    assert rule(challenge, "b").winner == club["b"]
    assert club.order == "dabc"
    rule(later, "a")
    assert club.order == "abcd"


def test_a_vacation_is_bounded_and_dodges_nothing(time):
    club = Club(vacation_days=10)
    challenge = club.challenge("ba")
    assert refused(vacations.start_vacation, club["a"], club.id, 5) == "challenge_open"
    concede_challenge(club["b"], challenge.pk)
    assert refused(vacations.start_vacation, club["c"], club.id, 11) == "bad_days"
    vacations.start_vacation(club["c"], club.id, 10)
    assert refused(club.challenge, "dc") == "defender_on_vacation"
    assert refused(club.challenge, "cb") == "on_vacation"
    time.jump(2 * DAY_MS + 1)
    vacations.end_vacation(club["c"], club.id)
    club.challenge("dc")
    joining.leave_ladder(club["c"], club.id)
    joining.join_ladder(club["c"], club.id)
    assert (club.order, vacations.days_left(club["c"], club.ladder)) == ("abdc", 7)
    time.jump(365 * DAY_MS)
    assert vacations.days_left(club["c"], club.ladder) == 10


def test_who_may_join():
    club, newcomer = Club("", admission="members"), person()
    assert refused(joining.join_ladder, create_guest(), club.id) == "account_needed"
    assert refused(joining.join_ladder, newcomer, club.id) == "not_admitted"
    club.ladder.organization.memberships.create(player=newcomer, role="member")
    assert joining.join_ladder(newcomer, club.id) == joining.join_ladder(newcomer, club.id)
    organizing.remove_player(club.organizer, club.id, newcomer.pk, "Rude")
    assert refused(joining.join_ladder, newcomer, club.id) == "not_admitted"
    club.ladder.organization.bans.create(
        player=newcomer, created_by=club.organizer, created_at=clock.now()
    )
    assert refused(organizing.invite_player, club.organizer, club.id, newcomer.name) == "banned"


@pytest.mark.parametrize("listeners", [BAN_LISTENERS, DEPARTURE_LISTENERS])
def test_a_banned_or_deleted_player_leaves_even_in_mid_match(listeners):
    club = Club()
    challenge = club.seat("cb")
    club["b"].banned_at = clock.now()
    for listener in listeners:
        listener(club["b"])
    play.attend_match(club["c"], challenge.match_id)
    assert (work(challenge).ending, club.order) == ("walkover", "acd")


def test_organizers_act_and_the_log_says_so():
    club = Club()
    by = (club.organizer, club.id)
    assert refused(organizing.close_ladder, club["a"], club.id) == "not_organizer"
    assert refused(organizing.move_player, *by, club["a"].pk, 5, "Why") == "bad_place"
    organizing.move_player(*by, club["a"].pk, 3, "Seeding")
    organizing.settle_challenge(club.organizer, club.challenge("dc").pk, club["d"].pk, "Stuck")
    organizing.edit_ladder(*by, Terms("Club ladder", play_days=20))
    challenge = club.challenge("ab")
    organizing.close_ladder(*by)
    assert (work(challenge).ending, club.order) == ("called_off", "bdca")
    assert refused(club.challenge, "ac") == "ladder_closed"
    log = audit.read(club.ladder.organization.audit_entries.order_by("pk"))
    assert [line.text.replace(" the ladder Club ladder", " it") for line in log] == [
        "Created it.",
        "Moved player-a to place 3 of it.",
        "Awarded the challenge of player-d & player-c on it to player-d.",
        "Edited it: play days.",
        "Closed it.",
    ]


@pytest.mark.parametrize(
    "wrong",
    [{"name": "\0"}, {"challenge_range": 10**12}, {"play_days": 3}, {"time_zone": "../x"}],
)
def test_bad_terms_name_their_field(wrong):
    terms = Terms(**{"name": "Ladder"} | wrong)
    code = refused(organizing.create_ladder, person(), "", get_game("beesmart"), terms)
    assert code == f"bad_{next(iter(wrong))}"


def test_verify_notices_a_wrong_order_and_a_wrong_ending():
    club = Club("ab")
    club.play("ba", "b")
    Rung.objects.filter(player=club["b"]).update(place=9)
    Challenge.objects.update(winner=club["a"])
    assert len(list(verification.differences())) == 2
