from functools import partial

import pytest

from tests.support.clients import browser_of
from tests.tournaments.events.cup import KNOCKOUT, SWISS, Cup, refused, told
from tests.tournaments.events.deciding import decide_on_page, excuse_entry
from tests.tournaments.events.staff import staff_of
from tests.tournaments.events.test_sanctions import seated, standings
from tournaments.events.actions.entrants.attendance import withdraw_entries

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def test_an_excused_entrant_sits_out_one_round_for_half_a_point():
    cup = Cup(SWISS | {"rounds": 3}, people=4).start()
    leader, other = cup.entries[:2]
    excuse = partial(excuse_entry, cup.organizer, cup.id)
    for entry in (leader, other):
        excuse(entry, 2)
    assert refused(excuse, leader, 2) == "no_change"
    assert told("event-excused") == cup.people[:2]
    excuse(other, 2, is_excused=False)

    assert leader not in seated(cup.play_round())
    assert leader in seated(cup.play_round())
    rows = standings(cup)
    assert [(line.kind, line.points) for line in rows[leader].lines][1] == ("excused", 0.5)
    assert "excused" not in [line.kind for line in rows[other].lines]


def test_only_staff_excuse_and_only_from_a_swiss_round_yet_to_be_drawn():
    cup, knockout = Cup(people=4).start(), Cup(KNOCKOUT, people=4).start()
    entry = cup.entries[0]
    assert refused(excuse_entry, cup.people[0], cup.id, entry, 2) == "not_referee"
    cup.play_round()
    for one, number in ((cup, 2), (cup, 3), (knockout, 2)):
        asked = (one.organizer, one.id, one.entries[0], number)
        assert refused(excuse_entry, *asked) == "not_excusable"


def test_a_referee_excuses_on_the_entrants_page_and_the_entrant_sees_it():
    cup = Cup(people=4).start()
    referee = browser_of(staff_of(cup))
    page = f"{cup.url}manage/control/entrants/{cup.entries[0]}/"
    assert "Excuse from round 2" in referee.get(page).text
    assert "Put them back in" in decide_on_page(referee, page, {"do": "excuse", "round": 2}).text
    cup.play_round()
    assert "You sit out this round." in browser_of(cup.people[0]).get(cup.url).text


@pytest.mark.parametrize("rounds_before_leaving", [0, 1, 2])
def test_an_excused_round_pays_only_someone_who_comes_back(rounds_before_leaving):
    cup = Cup(SWISS | {"rounds": 3}, people=5).start()
    leaver = cup.entries[0]
    excuse_entry(cup.organizer, cup.id, leaver, 2)
    for played in cup.running:
        cup.decide(played)
    for _ in range(rounds_before_leaving):
        cup.advance()
        for played in cup.running:
            cup.decide(played)
    withdraw_entries(cup.organizer, cup.id, [leaver])
    cup.play_out()
    earned = standings(cup)[leaver].lines[1]
    came_back = rounds_before_leaving == 2
    assert (earned.kind, earned.points) == (("excused", 0.5) if came_back else ("absent", 0))
