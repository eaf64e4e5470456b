from datetime import UTC, datetime
from datetime import time as time_of_day

import pytest

from games.options import serious_options
from games.refusal import Refusal
from games.registry import get_game
from tests.support.rated import finish, members, open_table
from tests.tournaments.ranked.queue.queueing import (
    DUEL,
    TEAMS,
    call,
    called,
    confirm,
    seat,
    waiting,
)
from tournaments.core import clock
from tournaments.matches.lobby import open_casual_table
from tournaments.matches.models import Match, Outage
from tournaments.matches.referee.state import Kind
from tournaments.notices.models import Notice
from tournaments.players.guests import create_guest
from tournaments.players.house_bots import house_bots
from tournaments.players.models import Player
from tournaments.ranked.models import RankedHour, ReadyCheck, Ticket, UsedTicket
from tournaments.ranked.queue import ready_checks, tickets
from tournaments.ranked.queue.catalogue import all_queues
from tournaments.ranked.queue.cooldowns import cooldown_of
from tournaments.ranked.queue.driver import run_queue
from tournaments.ratings.models import Rating
from workers.players import DEPARTURE_LISTENERS

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def refusal(service, *arguments):
    with pytest.raises(Refusal) as raised:
        service(*arguments)
    return raised.value.code


def test_there_is_a_queue_for_each_size_and_for_teams_at_the_serious_options():
    assert [key for key in all_queues() if key.startswith("bee-careful")] == [
        *(f"bee-careful-{seats}" for seats in (2, 3, 4)),
        TEAMS,
    ]
    for queue in all_queues().values():
        assert serious_options(queue.game.options).items() <= queue.options.items()


def test_all_confirm_and_are_called_to_one_ranked_table():
    ana, ben = members("ana", "ben")
    tickets.join_queues(ana, ["hummingbirds-3", "hummingbirds-2"])
    call([ben], "hummingbirds-2")
    confirm(ana)
    assert called() == {ana, ben}
    assert not Match.objects.exists()

    confirm(ben)
    match = Match.objects.get(queue_match__isnull=False)
    assert (match.kind, match.options) == (Kind.RANKED, all_queues()["hummingbirds-2"].options)
    assert {one.player for one in match.seats.filter(rated=True)} == {ana, ben}
    assert not Ticket.objects.exists()
    assert not ReadyCheck.objects.exists()
    standing = Notice.objects.filter(expires_at__gt=clock.now())
    assert [notice.kind for notice in standing] == ["seated", "seated"]


def test_distant_ratings_meet_after_a_wait(time):
    ana, ben = members("ana", "ben")
    finish([ana, ben])
    Rating.objects.filter(player=ana).update(mu=1800)
    Rating.objects.filter(player=ben).update(mu=1500)
    call([ana, ben])
    assert waiting() == {ana, ben}
    time.run(50_000)
    run_queue()
    assert called() == {ana, ben}


def test_only_free_people_with_accounts_join_queues_that_exist():
    ana, ben, cho, dee = members("ana", "ben", "cho", "dee")
    open_table([ben, cho])
    Player.objects.filter(pk=dee.pk).update(banned_at=clock.now())
    join = tickets.join_queues
    assert refusal(join, create_guest(), [DUEL]) == "account_needed"
    assert refusal(join, house_bots("easy", 1)[0], [DUEL]) == "account_needed"
    assert refusal(join, ben, [DUEL]) == "still_playing"
    assert refusal(join, dee, [DUEL]) == "banned"
    assert refusal(join, ana, []) == refusal(join, ana, ["beesmart-9"]) == "no_such_queue"
    for name in ("ANA", "nobody", "dee", "b\0en"):
        assert refusal(join, ana, [TEAMS], name) == "bad_partner"
    assert refusal(join, ana, [DUEL], "ben") == "bad_partner"
    assert not Ticket.objects.exists()


def test_a_match_against_bots_is_no_obstacle():
    ana, ben = members("ana", "ben")
    open_casual_table(ana, get_game("beesmart"), ["me", "bot:easy"], {})
    assert seat([ana, ben]).kind == Kind.RANKED


def test_who_confirmed_keeps_their_place_and_who_saw_the_call_and_did_not_cools_down(time):
    ana, ben, cho, dee = members("ana", "ben", "cho", "dee")
    call([ana, ben])
    check = ReadyCheck.objects.get()
    confirm(ana)
    time.run(30_000)
    tickets.note_presence([ben.pk])
    run_queue()
    assert called() == {ana, ben}

    time.run(1)
    tickets.join_queues(cho, [DUEL])
    call([dee])
    assert (called(), waiting()) == ({ana, cho}, {dee})
    assert not Ticket.objects.get(player=ana).has_confirmed
    assert cooldown_of(ana) is None
    assert refusal(tickets.join_queues, ben, [DUEL]) == "cooldown"
    assert refusal(ready_checks.confirm, ana, check.pk) == "check_over"


def test_declining_is_free_and_sends_the_others_back_at_once():
    ana, ben = members("ana", "ben")
    call([ana, ben])
    assert refusal(tickets.join_queues, ben, [TEAMS]) == "called"
    tickets.leave_queues(ben)
    assert (waiting(), called(), cooldown_of(ben)) == ({ana}, set(), None)


def test_someone_who_has_closed_the_site_lapses_without_a_cooldown(time):
    ana, ben, cho = members("ana", "ben", "cho")
    call([ana, ben])
    call([cho], TEAMS)
    confirm(ana)
    time.run(31_000)
    run_queue()
    assert waiting() == {ana, cho}
    time.run(120_000)
    tickets.note_presence([ana.pk])
    run_queue()
    assert waiting() == {ana}
    assert cooldown_of(ben) is cooldown_of(cho) is None


def test_an_outage_costs_neither_a_cooldown_nor_a_place(time):
    ana, ben = members("ana", "ben")
    call([ana, ben])
    time.run(1_000)
    tickets.note_presence([ana.pk, ben.pk])
    went_down = clock.now()
    for ms in (30_000, 600_000):
        time.jump(ms)
        run_queue()
        assert waiting() == {ana, ben}

    Outage.objects.create(started_at=went_down, ended_at=clock.now())
    time.run(5_000)
    run_queue()
    assert called() == {ana, ben}
    assert cooldown_of(ana) is cooldown_of(ben) is None


def test_workers_that_were_away_do_not_seat_people_who_confirmed_long_ago(time):
    ana, ben = members("ana", "ben")
    call([ana, ben])
    ready_checks.record_confirmations([ana.pk, ben.pk], [ReadyCheck.objects.get().pk])
    time.run(100_000)
    run_queue()
    assert not Match.objects.exists()
    assert called() == {ana, ben}


def test_an_event_that_seats_a_player_takes_them_out_of_their_ready_check():
    ana, ben, cho = members("ana", "ben", "cho")
    call([ana, ben])
    confirm(ana)
    open_table([ana, cho])
    confirm(ben)
    assert not Match.objects.filter(kind=Kind.RANKED).exists()
    assert (waiting(), cooldown_of(ana)) == ({ben}, None)


def test_a_ban_ends_the_wait():
    ana, ben = members("ana", "ben")
    call([ana])
    Player.objects.filter(pk=ana.pk).update(banned_at=clock.now())
    call([ben])
    assert (waiting(), called()) == ({ben}, set())


def test_an_invited_pair_waits_until_both_agree_and_then_sits_together():
    ana, ben, *others = members("ana", "ben", "cho", "dee", "eve")
    for _ in range(2):
        tickets.join_queues(ana, [TEAMS], " Ben ")
    assert ben.notices.filter(kind="queue-invitation").count() == 1
    call(others, TEAMS)
    assert not called()
    assert refusal(tickets.accept_invitation, others[0], ana.pk) == "no_invitation"

    tickets.accept_invitation(ben, ana.pk)
    run_queue()
    confirm(*called())
    seats = {one.player: one.number for one in Match.objects.get().seats.all()}
    assert tuple(sorted([seats[ana], seats[ben]])) in all_queues()[TEAMS].sides


def test_a_declined_invitation_leaves_the_other_queues_alone():
    ana, ben = members("ana", "ben")
    tickets.join_queues(ana, [DUEL, TEAMS], "ben")
    tickets.decline_invitation(ben, ana.pk)
    assert list(Ticket.objects.values_list("queues", "partner")) == [([DUEL], None)]


def test_a_deleted_account_leaves_nothing_in_the_queue():
    ana, ben, cho = members("ana", "ben", "cho")
    tickets.join_queues(cho, [TEAMS], "ana")
    seat([ana, ben])
    for listener in DEPARTURE_LISTENERS:
        listener(ana)
    assert not Ticket.objects.exists()
    assert UsedTicket.objects.get().player == ben


@pytest.mark.parametrize(
    ("starts", "now", "expected"),
    [
        ("20:00", "03-22 20:59", "03-22 20:00"),
        ("20:00", "03-22 21:00", "03-29 19:00"),
        ("20:00", "10-19 00:00", "10-25 20:00"),
        ("01:30", "03-28 12:00", "03-29 01:30"),
        ("01:30", "10-24 12:00", "10-25 00:30"),
        ("23:30", "03-23 00:10", "03-22 23:30"),
    ],
)
def test_a_ranked_hour_follows_its_zone_across_clock_changes(starts, now, expected):
    def utc(text):
        return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=UTC)

    hour = RankedHour(
        weekday=6, starts=time_of_day.fromisoformat(starts), time_zone="Europe/Lisbon"
    )
    assert hour.start_as_of(utc(now)) == utc(expected)
