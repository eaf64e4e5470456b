from datetime import UTC, datetime, timedelta

import pytest

from games.refusal import Refusal
from tests.support.rated import decide, members
from tests.tournaments.ranked.queue.queueing import attend, resign, seat, waiting
from tournaments.core import clock
from tournaments.matches.advance import advance_match
from tournaments.matches.referee.outcome import Source
from tournaments.ranked.queue import tickets
from tournaments.ranked.queue.cooldowns import cooldown_of
from tournaments.ranked.queue.penalties import Fault, Offence, cooldown_at

pytestmark = pytest.mark.django_db

NOW = datetime(2026, 5, 1, tzinfo=UTC)
MINUTE_MS = 60_000


def minutes_for(fault, *earlier):
    past = [Offence(kind, NOW - timedelta(days=days)) for kind, days in earlier]
    return (cooldown_at(NOW, [*past, Offence(fault, NOW)]).until - NOW) / timedelta(minutes=1)


def test_it_grows_with_repeats_up_to_a_day_and_is_forgiven_after_a_week():
    repeats = [(Fault.NO_SHOW, days) for days in range(2, 7)]
    grown = [minutes_for(Fault.LEFT, *repeats[:count]) for count in range(6)]
    assert grown == [5, 15, 60, 240, 1440, 1440]
    assert minutes_for(Fault.LEFT, (Fault.LEFT, 7), (Fault.MISSED_CHECK, 1)) == 5
    assert minutes_for(Fault.MISSED_CHECK, (Fault.LEFT, 1), (Fault.MISSED_CHECK, 1)) == 2


def test_leaving_counts_while_the_others_play_on_and_then_runs_out(time):
    players = members("ana", "ben", "cho")
    match = seat(players, "bee-careful-3")
    attend(match, *players)
    resign(match, players[0])
    cooldown = cooldown_of(players[0])
    assert cooldown.offence == Offence(Fault.LEFT, clock.now(), match.pk)
    with pytest.raises(Refusal, match=r"You left a ranked match.* in 5 min"):
        tickets.queue_again(players[0], match.pk)

    time.run(5 * MINUTE_MS)
    tickets.queue_again(players[0], match.pk)
    assert waiting() == {players[0]}


@pytest.mark.parametrize("seats", [2, 3])
def test_not_showing_up_counts_for_the_absent_alone(time, seats):
    absent, *others = members(*"abc"[:seats])
    match = seat([absent, *others], f"bee-careful-{seats}")
    attend(match, *others)
    time.run(3 * MINUTE_MS)
    attend(match, *others)  # Or the table would pause for their lost connections.
    advance_match(match.pk)
    assert cooldown_of(absent).offence.fault is Fault.NO_SHOW
    assert not any(map(cooldown_of, others))

    time.run(5 * MINUTE_MS)
    tickets.queue_again(absent, match.pk)
    assert waiting() == {absent}


def test_nobody_is_absent_while_the_site_is_down(time):
    players = members("ana", "ben")
    time.beat()
    match = seat(players)
    time.jump(3 * MINUTE_MS)
    advance_match(match.pk)
    assert not any(map(cooldown_of, players))


def test_a_void_lifts_it_and_a_repeat_then_counts_as_the_first(time):
    ana, ben = members("ana", "ben")

    def walk_out():
        time.run(6 * MINUTE_MS)
        match = seat([ana, ben])
        attend(match, ana, ben)
        resign(match, ana)
        return match

    first, second = walk_out(), walk_out()
    assert (cooldown_of(ana).count, cooldown_of(ben)) == (2, None)
    decide(first, [1, 1], Source.VOID)
    assert cooldown_of(ana).until == clock.now() + timedelta(minutes=5)
    decide(second, [1, 1], Source.VOID)
    assert cooldown_of(ana) is None
