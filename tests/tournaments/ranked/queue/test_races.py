from collections import Counter
from contextlib import suppress
from functools import partial

import pytest
from django.db import IntegrityError

from games.refusal import Refusal
from tests.support.racing import race
from tests.support.rated import members
from tests.tournaments.ranked.queue.queueing import DUEL, call, confirm, seat
from tournaments.core import clock
from tournaments.matches.models import Match, Seat
from tournaments.ranked.models import ReadyCheck, Ticket
from tournaments.ranked.queue import ready_checks, tickets
from tournaments.ranked.queue.driver import run_queue

pytestmark = pytest.mark.usefixtures("time", "nudges")

QUEUES = [DUEL, "bee-careful-2", "hummingbirds-2"]


def answer(player):
    check_id = Ticket.objects.get(player=player).ready_check_id
    ready_checks.confirm(player, check_id)
    run_queue()
    with suppress(Refusal):
        tickets.join_queues(player, QUEUES)
    run_queue()


def test_racing_workers_and_double_clicks_seat_everyone_exactly_once(transactional_db):
    players = members(*"abcdef")

    def join(player):
        with suppress(Refusal):
            tickets.join_queues(player, QUEUES)
        run_queue()

    race(*(partial(join, player) for player in players * 2))
    assert Counter(Ticket.objects.values_list("ready_check", flat=True)) == dict.fromkeys(
        ReadyCheck.objects.values_list("pk", flat=True), 2
    )
    race(*(partial(answer, player) for player in players), run_queue, run_queue)
    assert Counter(Seat.objects.values_list("player", flat=True)) == {one.pk: 1 for one in players}
    assert not Ticket.objects.exists()


def test_leaving_as_the_table_opens_gives_a_whole_table_or_none(transactional_db):
    ana, ben = members("ana", "ben")
    call([ana, ben])
    ready_checks.record_confirmations([ana.pk, ben.pk], [ReadyCheck.objects.get().pk])
    race(run_queue, run_queue, partial(tickets.leave_queues, ben))
    left_over = list(Ticket.objects.values_list("player", "ready_check"))
    assert (Match.objects.count(), left_over) in [(1, []), (0, [(ana.pk, None)])]


def test_the_database_refuses_a_second_seat_if_every_check_is_passed_by(db, monkeypatch):
    ana, ben, cho = members("ana", "ben", "cho")
    seat([ana, ben])
    monkeypatch.setattr("tournaments.ranked.queue.driver.playing_for_stakes", lambda _: set())
    now = clock.now()
    Ticket.objects.create(player=ana, queues=[DUEL], joined_at=now, seen_at=now, clock_rate=1)
    call([cho])
    with pytest.raises(IntegrityError, match="seated_once"):
        confirm(ana, cho)
    assert Match.objects.count() == 1
