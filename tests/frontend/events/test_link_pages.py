"""The pages of personal links read those that they show, and no others."""

import pytest
from django.urls import reverse

from frontend.pages.organize.imports import links
from tests.support.clients import browser_of
from tests.support.rows import rows_read
from tests.tournaments.events.cup import Cup
from tests.tournaments.events.imports import imported
from tournaments.events.actions.setup.drafts import clone_event

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time"), pytest.mark.slow]


def listed(count):
    cup = Cup()
    names = (f"Ana {first}{second}" for first in "DCB" for second in ("o", "ix", "ella", "ay"))
    return cup, imported(cup, "\n".join(list(names)[:count]))


def test_a_page_of_links_or_cards_and_one_link_read_no_more_in_a_larger_event(monkeypatch):
    monkeypatch.setattr(links, "PAGE_SIZE", 2)

    def rows(cup, claims):
        staff, counts = browser_of(cup.organizer), []
        staff.get(cup.url)
        for path in (
            reverse("event-claims", args=[cup.id]),
            reverse("event-claim-cards", args=[cup.id]),
            reverse("event-claim-link", args=[cup.id, claims[0].player_id]),
            f"/api/v1/events/{cup.id}/personal-links/?page_size=2",
        ):
            with rows_read() as reading:
                assert staff.get(path).status_code == 200
            counts.append(reading.rows)
        return counts

    assert rows(*listed(3)) == rows(*listed(12))


def test_links_are_listed_by_name_and_once_though_their_people_are_in_another_event_too():
    cup, _ = listed(3)
    clone_event(cup.organizer, cup.id, with_entrants=True)
    page = browser_of(cup.organizer).get(reverse("event-claims", args=[cup.id])).context
    assert [place.member.name for place in page["paged"]] == ["Ana Della", "Ana Dix", "Ana Do"]
    assert page["unused"] == 3
