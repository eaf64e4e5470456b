import json
import re

import pytest
from django.test import Client

from tests.support.clients import browser_of
from tests.tournaments.events.cup import Cup

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

AHEAD = {"X-Refresh": "1"}


def test_the_table_fetched_ahead_and_the_call_make_the_matchs_own_page():
    cup = Cup(people=2)
    browser, address = browser_of(cup.people[0]), f"{cup.url}next-table/"
    assert f'data-next-table="{address}"' in browser.get(cup.url).text
    blank = browser.get(address, headers=AHEAD).text
    cup.start()
    call = cup.people[0].notices.get(kind="seated")

    fits = re.search(r'<script id="fits" type="application/json">(.*?)</script>', blank)
    assert json.loads(fits[1]).items() <= call.facts.items()
    filled = (
        blank.replace(fits[0], "")
        .replace(re.search(r'data-match="(\w+)"', blank)[1], call.facts["match"])
        .replace('id="table-title">', f'id="table-title">{call.facts["table"]}')
    )
    unmasked = re.compile(r'(?<=name="csrfmiddlewaretoken" value=")\w+')
    assert unmasked.sub("", filled) == unmasked.sub("", browser.get(call.path).text)

    for other, headers in [(browser, {}), (Client(), AHEAD), (browser_of(cup.organizer), AHEAD)]:
        assert other.get(address, headers=headers)["Location"] == cup.url
