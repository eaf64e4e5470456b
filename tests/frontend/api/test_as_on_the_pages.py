"""The explanations and the files are those of the pages."""

import pytest
from django.utils.html import escape

from frontend.downloads import EXPORTS
from tests.frontend.api.program import Program, error
from tests.support.rated import finish, members, recount_all
from tests.tournaments.events.cup import Cup
from tournaments.events.actions.control.pausing import pause_table
from tournaments.events.models import Event

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]
anyone = Program()


def test_a_table_and_a_rank_are_explained(client):
    cup = Cup(people=4).start().play_out()
    stage, entrant = f"events/{cup.id}/stages/1/", cup.entries[0]
    table = anyone.get(f"{stage}tables/r2-t1/explanation/").json()
    page = client.get(f"{cup.url}stages/1/tables/r2-t1/").text
    assert {escape(reason["text"]) in page for reason in table["reasons"]} == {True}
    assert sorted(one["value"] for one in table["earnings"]) == ["0", "1"]

    figures = anyone.get(f"{stage}standings/{entrant}/explanation/").json()["figures"]
    page = client.get(f"{cup.url}stages/1/entrants/{entrant}/").text
    assert (figures[0]["label"], figures[0]["value"]) == ("Rank", "1")
    assert {escape(step) in page for one in figures for step in one["steps"]} == {True}
    for missing in ("tables/r9-t9", "standings/0"):
        assert error(anyone.get(f"{stage}{missing}/explanation/")) == (404, "not_found")


def test_a_token_downloads_the_files_of_a_hidden_event(client):
    cup = Cup(people=2).start().play_out()
    Event.objects.update(visibility="invited")
    staff, at = Program.of(cup.organizer, ["read"]), f"events/{cup.id}/"
    client.force_login(cup.organizer.user)
    for file in [*(f"export/{name}" for name in EXPORTS), "calendar.ics"]:
        page = client.get(cup.url + file)
        got = staff.get(at + file, Accept=page["Content-Type"])
        assert got["Content-Type"] == page["Content-Type"]
        # A workbook holds the time at which it was written.
        assert got.content[:2] == b"PK" if file.endswith("xlsx") else got.content == page.content
        assert error(anyone.get(at + file, Accept=page["Content-Type"])) == (404, "not_found")


def test_a_paused_match_says_why():
    cup = Cup(people=2).start()
    match = cup.running[0].match_id
    pause_table(cup.organizer, cup.id, match, "Tea")
    (pause,) = anyone.get(f"events/{cup.id}/matches/{match}/").json()["pauses"]
    assert pause["reason"] == "Tea"


def test_a_rating_change_is_the_sum_of_its_duels():
    ann, *others = members("ann", "bob", "cy")
    match = finish([ann, *others])
    recount_all()
    why = anyone.get(f"matches/{match.pk}/rating-changes/{ann.pk}/explanation/").json()
    assert [(duel["seats"], duel["score"]) for duel in why["duels"]] == [([2], 1), ([3], 1)]
    assert sum(duel["change"] for duel in why["duels"]) == why["rating_change"]["change"] > 0
    assert why["rating_change"]["uncertainty_before"] > why["rating_change"]["uncertainty"]
    assert (why["days_away"], why["uncertainty_added"]) == (0, 0)


def test_an_absence_adds_to_the_uncertainty(time):
    ann, bob = members("ann", "bob")
    finish([ann, bob])
    time.jump(10 * 86_400_000)
    match = finish([ann, bob])
    recount_all()
    why = anyone.get(f"matches/{match.pk}/rating-changes/{ann.pk}/explanation/").json()
    assert (why["days_away"], why["uncertainty_added"] > 0) == (10, True)
