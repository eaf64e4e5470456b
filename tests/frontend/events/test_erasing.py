import pytest
from django.urls import reverse

from tests.support.clients import browser_of
from tests.support.dumps import tables_holding
from tests.tournaments.erasure.erasing import settle
from tests.tournaments.events.cup import Cup
from tests.tournaments.events.imports import imported
from tournaments.events.actions.setup.drafts import clone_event

pytestmark = pytest.mark.django_db


def test_the_page_asks_first_and_names_the_copies_that_change_too():
    cup = Cup(people=1)
    claim, _ = imported(cup, "Quillon,marked@example.org\nBrambleby")
    copy = clone_event(cup.organizer, cup.start().play_out().id, with_entrants=True)
    client, ids = browser_of(cup.organizer), [cup.id, claim.player_id]
    address = reverse("event-claim-erase", args=ids)
    for start in ("event-entrant", "event-claim-link"):
        assert address in client.get(reverse(start, args=ids)).text

    question = client.get(address).text
    assert "Erase <bdi>Quillon</bdi>?" in question
    assert copy.get_absolute_url() in question
    assert tables_holding("Quillon")
    assert "1 person is being erased" in client.post(address, follow=True).text
    settle()
    assert tables_holding("Quillon", "marked@") == {}
    assert "erased already" in client.get(address, follow=True).text
    assert "Brambleby" in client.get(cup.url).text


def test_a_program_erases_one_or_all():
    cup = Cup(people=1)
    claim, _, _ = imported(cup, "Quillon\nBrambleby\nVexmoor")
    client = browser_of(cup.organizer)

    def erase(route, *player_id):
        return client.post(reverse(f"api:{route}", args=[cup.id, *player_id]))

    assert "not_erasable" in erase("event-link-erase", cup.people[0].pk).text
    assert erase("event-link-erase", claim.player_id).json() == {"erased_count": 1}
    assert erase("event-links-erase").json() == {"erased_count": 2}
    settle()
    assert tables_holding("Quillon", "Brambleby", "Vexmoor") == {}
    assert cup.placed == cup.people
