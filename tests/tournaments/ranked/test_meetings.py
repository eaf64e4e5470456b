"""Where the queue, ladders, events and bans meet."""

from datetime import timedelta
from functools import partial

import pytest

from tests.support.racing import race
from tests.tournaments.events.cup import MINUTE_MS, SWISS, Cup, person, refused, told
from tests.tournaments.ranked.ladders.club import Club, in_hours, work
from tests.tournaments.ranked.queue.queueing import DUEL, TEAMS, attend, resign, seat, waiting
from tournaments.core import clock
from tournaments.events.actions.entrants import entering
from tournaments.fair_play import bans, voiding
from tournaments.fair_play.models import Expulsion
from tournaments.matches.models import Match
from tournaments.players.models import Player
from tournaments.ranked.ladders import challenging, joining
from tournaments.ranked.ladders.driver import advance_challenge
from tournaments.ranked.models import Challenge
from tournaments.ranked.queue import tickets
from tournaments.ranked.queue.cooldowns import cooldown_of
from tournaments.ranked.queue.driver import run_queue
from workers.fair_play import settle_expulsion
from workers.ranked import sweep_challenges

pytestmark = pytest.mark.usefixtures("time", "nudges")


def test_the_queue_lets_go_of_someone_whose_event_is_about_to_start(db, time):
    cup = Cup(people=2, starts_at=clock.now() + timedelta(minutes=11))
    ann = cup.people[0]
    tickets.join_queues(ann, [DUEL])
    run_queue()
    assert waiting() == {ann}

    time.jump(MINUTE_MS)
    run_queue()
    assert (waiting(), told("queue-update")) == (set(), [ann])
    assert refused(tickets.join_queues, ann, [DUEL]) == "expected_elsewhere"
    entering.withdraw_from_event(ann, cup.id)
    tickets.join_queues(ann, [DUEL])


def test_a_later_stage_holds_only_those_who_are_in_it(db):
    first = {"format": "swiss", "rounds": 1, "qualify": 2}
    cup = Cup(first, SWISS | {"rounds": 1}, people=4, break_s=300).start().play_round()
    stage = cup.record.stages[1]
    through = {one.entry_id for one in stage.seedings.all()}
    assert len(through) == 2
    for player, entry in zip(cup.people, cup.entries, strict=True):
        if entry in through:
            assert refused(tickets.join_queues, player, [DUEL]) == "expected_elsewhere"
        else:
            tickets.join_queues(player, [DUEL])


def test_nobody_queues_just_before_their_challenge(db, time):
    club = Club()
    challenge = club.challenge("ba", in_hours(2))
    challenging.accept_time(club["a"], challenge.pk, challenge.offered_times[0])
    tickets.join_queues(club["a"], [DUEL])
    time.jump(110 * MINUTE_MS)
    assert {refused(tickets.join_queues, club[one], [DUEL]) for one in "ab"} == {
        "expected_elsewhere"
    }
    tickets.join_queues(club["c"], [DUEL])


@pytest.mark.parametrize("is_called_first", [True, False])
def test_leaving_a_ranked_match_for_an_events_table_earns_no_cooldown(db, time, is_called_first):
    cup, other = Cup(people=2), person()
    ann = cup.people[0]
    match = seat([ann, other])
    attend(match, ann, other)
    steps = [cup.start, partial(resign, match, ann)]
    for step in steps if is_called_first else reversed(steps):
        time.jump(100)
        step()
    assert (cooldown_of(ann) is None) == is_called_first


def test_two_ladders_that_start_together_seat_a_player_once(transactional_db):
    club = Club("ab")
    other = Club("")
    other.players = club.players
    for player in club.players.values():
        joining.join_ladder(player, other.id)
    both = [one.challenge("ba").pk for one in (club, other)]
    Challenge.objects.update(status="scheduled", starts_at=clock.now(), answer_by=None)
    race(*(partial(advance_challenge, one) for one in both))
    assert Match.objects.count() == 1


def test_a_moderators_void_gives_the_place_back_once(db):
    club, moderator = Club(), person()
    moderator.user.is_superuser = True
    challenge = club.play("ca", "c")
    assert club.order == "cabd"
    voiding.void_matches(moderator, club["c"].pk, [challenge.match_id], "A program")
    work(challenge)
    advance_challenge(challenge.pk)
    assert club.order == "abcd"


def test_nobody_waits_for_a_partner_who_is_banned(db):
    ann, cheat = person(), person("cheat")
    tickets.join_queues(ann, [TEAMS], "cheat")
    Player.objects.filter(pk=cheat.pk).update(banned_at=clock.now())
    bans.expel(cheat)
    settle_expulsion(Expulsion.objects.get().pk)
    assert (waiting(), told("queue-update")) == (set(), [ann])


def test_an_organizations_ban_takes_the_place_on_its_own_ladders_only(db):
    club, elsewhere = Club(), Club("")
    joining.join_ladder(club["a"], elsewhere.id)
    challenge = club.challenge("ca")
    club.ladder.organization.bans.create(
        player=club["a"], created_by=club.organizer, created_at=clock.now()
    )
    sweep_challenges()
    sweep_challenges()
    challenge.refresh_from_db()
    assert (club.order, elsewhere.order, challenge.ending) == ("bcd", "a", "called_off")
    assert told("ladder-place") == [club["a"]]
