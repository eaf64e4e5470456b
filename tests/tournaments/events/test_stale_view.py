"""In a large event the stored view lags behind the rows. Whatever was done, pages bear that.

Every event counts as large here, and its view is stored only now and then. `MAYHEM_SEEDS=100-599`
runs those seeds instead of the usual ones.
"""

import re
from datetime import timedelta
from random import Random

import pytest
from django.db import transaction
from django.test import Client

from tests.support.clients import browser_of
from tests.tournaments.events.cup import KNOCKOUT, SWISS, Cup
from tests.tournaments.mayhem import evening
from tests.tournaments.mayhem.findings import Findings, chosen_seeds
from tests.tournaments.mayhem.markup import parse
from tests.tournaments.mayhem.on_site import OnSite
from tournaments.events.actions.entrants import admissions, doubles, entering, erasing
from tournaments.events.reads import view
from tournaments.events.reads.cache import version_of
from tournaments.events.reads.storing import store_view

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

PAGES_A_LOOK = 2


@pytest.fixture(autouse=True)
def no_worker(monkeypatch):
    monkeypatch.setattr(view, "LARGE", 0)
    for patience in ("OVERDUE", "OVERDUE_IF_UNREAD"):
        monkeypatch.setattr(view, patience, timedelta(days=1))


def addresses(cup, lots):
    """Those for everyone, and those for the staff."""
    record, api = cup.record, f"/api/v1/events/{cup.id}/"
    stage, entry = lots.choice(record.reached or record.stages), lots.choice(list(record.roster))
    table = lots.choice([one.key for one in record.tables[stage.pk]] or ["none"])
    views = ("overview", "bracket", "tables", "standings", "crosstable", "final")
    of_stage = [f"stages/{stage.number}/{one}/" for one in (f"tables/{table}", f"entrants/{entry}")]
    pages = [
        *(f"?stage={stage.number}&view={one}&q={lots.choice(['', '', 'user'])}" for one in views),
        *("", "projector/", "embed/", *of_stage),
    ]
    lists = [
        *(f"stages/{stage.number}/{one}/" for one in ("standings", "tables")),
        f"stages/{stage.number}/tables/{table}/explanation/",
        f"stages/{stage.number}/standings/{entry}/explanation/",
        "entrants/",
    ]
    tabs = ("", "control/", "control/?q=user", "entrants/", "results/", "share/")
    return (
        [*(cup.url + one for one in pages), *(api + one for one in lists)],
        [
            *(f"{cup.url}manage/{one}" for one in tabs),
            *(api + one for one in ("progress/", "live-tables/", "registrations/")),
        ],
    )


def fetch(browser, address):
    """An explanation may be missing, of an entrant or a table that the stage does not have."""
    page = browser.get(address)
    may_miss = re.search(r"/(entrants/\d+|standings/\d+|tables/none)/", address)
    assert page.status_code in ((200, 404) if may_miss else (200,)), address
    return page


class Watched(OnSite):
    """After each deed, people look at its pages before a worker has stored the view."""

    def __init__(self, seed, *rest):
        self._own_lots, self._seen = Random(seed), (None, None)
        super().__init__(seed, *rest)

    def look(self, **how):
        super().look(**how)
        picture, version = self._seen
        self._seen = self.picture, version_of(self.cup.event)
        assert self.picture == picture or self._seen[1] != version, "The version has not risen."
        self._check_pages()
        if self._own_lots.random() < 0.4:
            store_view(self.cup.id)

    def _check_pages(self):
        lots, cup = self._own_lots, self.cup
        public, for_staff = addresses(cup, lots)
        entered = [player for player in cup.placed if player.user]
        for address in lots.sample(public, PAGES_A_LOOK):
            if entered:
                fetch(browser_of(lots.choice(entered)), address)
            assert not parse(fetch(Client(), address).text).all(".mine"), address
        with transaction.atomic():
            fetch(browser_of(cup.organizer), lots.choice(for_staff))
            transaction.set_rollback(True)  # Whoever made a change stores the view.

    def check_everything(self):
        self.catch_up()
        store_view(self.cup.id)
        super().check_everything()


@pytest.mark.parametrize("seed", chosen_seeds() or range(2))
def test_pages_bear_a_view_that_lags_behind_any_deed(seed, time, monkeypatch):
    monkeypatch.setattr(evening, "OnSite", Watched)
    with Findings(seed, "tests/tournaments/events/test_stale_view.py") as findings:
        evening.run_evening(seed, time, findings)


@pytest.mark.parametrize("kind", ["swiss", "arena"])
def test_pages_bear_an_entry_that_has_gone_since_the_view_was_stored(kind, time, client):
    cup = Cup({"format": kind}, people=4).start()
    double = admissions.add_entrant(cup.organizer, cup.id, "Ana")
    store_view(cup.id)
    doubles.merge_entries(cup.organizer, cup.id, cup.people[0].pk, double.players[0].pk)
    assert cup.event.entries.count() == 4
    for address in addresses(cup, Random(0))[0]:
        fetch(client, address)


def test_an_erased_name_is_gone_for_whoever_erased_it_and_for_all_once_that_is_stored(time, client):
    cup = Cup(people=3)
    (guest,) = admissions.add_entrant(cup.organizer, cup.id, "Zebedee").players
    cup.start().play_out()
    pages = [cup.url + one for one in ("", "?view=tables", "?view=crosstable", "embed/")]
    pages += [f"{cup.url}projector/", f"{cup.url}export/results.csv"]
    assert all("Zebedee" in fetch(client, one).text for one in pages)
    erasing.erase_entrants(cup.organizer, cup.id, [guest.pk])
    assert "Zebedee" not in fetch(browser_of(cup.organizer), cup.url).text
    assert [one for one in pages if "Zebedee" in fetch(client, one).text] == []


def test_someone_who_has_just_got_a_place_is_no_longer_on_the_waitlist(time):
    cup = Cup(people=3, max_entrants=2)
    last = browser_of(cup.people[2])
    assert 'id="waitlist"' in last.get(cup.url).text
    entering.withdraw_from_event(cup.people[0], cup.id)
    assert 'id="waitlist"' not in last.get(cup.url).text


@pytest.mark.parametrize("count", [1, 2, 3])
def test_pages_bear_stages_that_were_edited_since_the_view_was_stored(count, time, client):
    cup = Cup({**SWISS, "qualify": 2}, KNOCKOUT, people=4)
    store_view(cup.id)
    cup.edit(stages=[{**SWISS, "qualify": 3}, {**SWISS, "qualify": 2}, KNOCKOUT][-count:])
    for address in addresses(cup, Random(0))[0]:
        fetch(client, address)
