import pytest
from django.test import Client
from django.urls import reverse

from frontend.pages.events import following
from frontend.pages.events.listing import ROWS_A_PAGE
from frontend.pages.organize.results import listing
from tests.frontend.api.program import Program
from tests.frontend.results.test_result_pages import address, signed_in
from tests.tournaments.events.cup import KNOCKOUT, Cup
from tests.tournaments.events.staff import staff_of
from tournaments.events.actions.entrants.admissions import add_entrant
from tournaments.events.reads.name_search import NameSearch

SWISS = {"format": "swiss", "rounds": 2, "table_size": 2}


@pytest.mark.parametrize(
    ("typed", "name", "is_found"),
    [
        ("zoe", "Zoë Müller", True),
        (" MÜLL  zo ", "Zoe Muller", True),
        ("lukasz", "Łukasz", True),
        ("soren", "Søren", True),
        ("ipek", "İpek", True),
        ("obrien", "Pat O\N{RIGHT SINGLE QUOTATION MARK}Brien", True),
        ("иван", "Иван", True),
        ("🐝", "Bo 🐝", True),
        ("🐝", "Bo", False),
        ("李", "Alice", False),
        ("table 1", "Table 12", False),
        ("zoe smith", "Zoë Müller", False),
    ],
)
def test_a_search_ignores_case_accents_and_order(typed, name, is_found):
    assert NameSearch(typed).finds(name) is is_found


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.usefixtures("time")
def test_every_list_finds_a_name_that_is_not_on_its_first_page(monkeypatch):
    monkeypatch.setitem(following.TABLES_A_PAGE, "tables", 1)
    monkeypatch.setitem(ROWS_A_PAGE, "standings", 2)
    monkeypatch.setattr(listing, "PAGE_SIZE", 1)
    cup = Cup(SWISS, people=9, is_over_the_board=True)
    zoe = add_entrant(cup.organizer, cup.id, "Zoë Müller")
    (hers,) = (one for one in cup.start().running if zoe.id in one.sides)
    staff, asked = signed_in(cup.organizer), {"q": "ZOE mull"}

    for view in ("overview", "tables", "standings", "crosstable"):
        page = Client().get(cup.url, asked | {"view": view})
        shown = page.text.split('id="view"')[1].split('id="event-details"')[0]
        assert "Zoë Müller" in shown
        assert sum(one.name in shown for one in cup.people) <= 1
        assert "view=standings&amp;q=ZOE+mull" in shown
    assert "Nobody here has that name" in Client().get(cup.url, {"q": "x\0yz"}).text
    for route in ("event-results", "event-control"):
        listed = "rows" if route == "event-results" else "page"
        (row,) = staff.get(address(route, cup), asked).context[listed]
        assert (row["card"] if route == "event-results" else row).played == hers

    program, at = Program.of(cup.organizer), f"events/{cup.id}/"
    assert program.listed(f"{at}stages/1/standings/?search=zoe+mu", "entrant") == [zoe.id]
    assert program.listed(f"{at}stages/1/tables/?search=zoe+mu", "key") == [hers.table.key]
    assert program.listed(f"{at}live-tables/?search=zoe+mu", "match") == [hers.match_id]


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.usefixtures("time")
def test_a_referee_reaches_the_penalty_page_of_someone_who_is_out_also_after_the_end():
    cup = Cup({**KNOCKOUT, "table_size": 2}, people=4).start().play_round()
    referee, conduct = (
        signed_in(staff_of(cup)),
        reverse("event-conduct", args=[cup.id, cup.entries[3]]),
    )
    for _ in ("in the final", "after it"):
        assert conduct in referee.get(address("event-control", cup), {"q": cup.people[3].name}).text
        assert referee.get(conduct).status_code == 200
        cup.play_round()
    assert cup.event.is_over
