"""An organizer sets up a weekly event, lets someone back in, and stops it repeating."""

from playwright.sync_api import expect

from tests.browser.accounts import sign_up

CREATE = """
from tests.tournaments.events.cup import terms
from tournaments.events.actions.entrants import admissions
from tournaments.events.actions.entrants import attendance
from tournaments.events.actions.setup import organizing, recurring
from tournaments.players.models import Player
host = Player.objects.get(user__username="weekly-host")
wanted = terms({"format": "swiss", "rounds": 4}, repeats="weekly", is_over_the_board=True)
event = organizing.create_event(host, wanted)
teams = [admissions.add_entrant(host, event.pk, name) for name in ("Ana", "Bo", "Cy")]
attendance.check_in_entries(host, event.pk, [team.id for team in teams[:2]])
from unittest.mock import patch
with patch("tournaments.events.entries.registration._needs_check_in", return_value=True):
    organizing.start_event(host, event.pk)
recurring.create_next(event.recurrence_id)
print(event.pk)
"""


def test_a_weekly_event_from_its_form_to_its_last_date(site, new_page, assert_accessible):
    page = new_page(width=360)
    page.goto("/accounts/signup/")
    sign_up(page, "weekly-host")
    page.goto("/events/new/hummingbirds/?preset=club-night")
    variant = page.locator("[name=option_variant]:checked")
    expect(variant).to_have_value("open-clock")
    page.get_by_text("Running it").click()
    page.get_by_label("Over the board").check()
    expect(variant).to_have_value("classic")

    at = f"/events/{site.python(CREATE)}/"
    page.goto(f"{at}manage/entrants/")
    expect(page.locator("#left-out")).to_contain_text("Did not check in")
    assert_accessible(page)
    page.get_by_role("button", name="Let back in: Cy").click()
    expect(page.locator("#left-out")).to_have_count(0)
    page.get_by_role("link", name="Cy", exact=True).click()
    expect(page.locator("#merge")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Personal link").click()
    page.get_by_label("Email address").fill("cy@example.org")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("The address is saved.")).to_be_visible()

    page.goto(f"{at}edit/")
    page.get_by_label("Name").fill("Owls")
    page.get_by_role("button", name="Save for all later dates too").click()
    page.get_by_role("link", name="Stop repeating").click()
    assert_accessible(page)
    page.get_by_role("button", name="Stop and cancel the next date").click()
    page.goto("/events/")
    expect(page.locator("section", has_text="Cancelled")).to_contain_text("Owls")
