"""What becomes of an event that is being played when its last organizer leaves the site."""

import pytest

from tests.tournaments.events.cup import Cup
from tests.tournaments.fair_play.court import work
from tournaments.events.actions.control import pausing
from tournaments.fair_play.closing import close_the_abandoned, consequences_of_deleting
from tournaments.players.accounts import delete_player

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def test_it_is_played_to_its_end():
    cup = Cup(people=4).start()
    assert consequences_of_deleting(cup.organizer)[0].finishing == [cup.event]
    delete_player(cup.organizer)
    work()
    close_the_abandoned()
    assert cup.play_out().event.status == "finished"


@pytest.mark.parametrize("waits_for", ["is_over_the_board", "reviews_draws", "event", "table"])
def test_one_that_would_wait_for_its_staff_is_cancelled(waits_for):
    is_paused = waits_for in {"event", "table"}
    cup = Cup(people=4, **{} if is_paused else {waits_for: True}).start()
    if waits_for == "event":
        pausing.pause_event(cup.organizer, cup.id)
    elif waits_for == "table":
        pausing.pause_table(cup.organizer, cup.id, cup.running[0].match_id)
    assert consequences_of_deleting(cup.organizer)[0].finishing == []
    delete_player(cup.organizer)
    work()
    assert cup.event.status == "cancelled"
