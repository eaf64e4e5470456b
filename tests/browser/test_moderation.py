"""A visitor reports an event, and a moderator takes it down and deals with its organizer."""

from playwright.sync_api import expect

from tests.browser.accounts import sign_up

CREATE = """
from django.contrib.auth.models import Permission
from tests.tournaments.events.cup import terms
from tournaments.events.actions.control.announcements import announce
from tournaments.events.actions.entrants.admissions import add_entrant
from tournaments.events.actions.setup.organizing import create_event
from tournaments.players.models import Player, User
right = Permission.objects.get(codename="moderate")
User.objects.get(username="warden").user_permissions.add(right)
host = Player.objects.get(user__username="heckler")
event = create_event(host, terms(name="Rude night", description="Rude words", repeats="weekly"))
announce(host, event.pk, "A rude announcement")
add_entrant(host, event.pk, "Rude entrant")
print(event.pk)
"""


def test_a_reported_event_is_hidden_and_its_organizer_renamed_and_suspended(
    site, new_page, assert_accessible
):
    visitor = new_page(width=360, allowed_errors=["404"])
    organizer, moderator = new_page(width=360), new_page(width=360)
    for page, name in ((organizer, "heckler"), (moderator, "warden")):
        page.goto("/accounts/signup/")
        sign_up(page, name)
    path = f"/events/{site.python(CREATE)}/"

    visitor.goto(path)
    visitor.get_by_role("link", name="Report this event").click()
    visitor.get_by_label("Rude or hurtful words").check()
    assert_accessible(visitor)
    visitor.get_by_role("button", name="Send the report").click()
    expect(visitor.get_by_text("Your report is sent.")).to_be_visible()

    moderator.goto("/moderation/")
    moderator.get_by_role("link", name="Look into it").click()
    moderator.get_by_label("Reason", exact=True).fill("Not for children")
    assert_accessible(moderator)
    moderator.get_by_role("button", name="Hide it").click()
    expect(moderator.get_by_text("It is hidden. Its staff have been told.")).to_be_visible()
    expect(visitor.get_by_text("Rude night")).to_have_count(0)

    organizer.goto(path)
    expect(organizer.locator("#taken-down")).to_contain_text("Not for children")
    organizer.goto("/accounts/delete/")
    organizer.get_by_label("Password").fill("a field of clover")
    organizer.get_by_role("button", name="Continue").click()
    expect(organizer.locator("#consequences")).to_contain_text("Rude night will be cancelled")
    assert_accessible(organizer)
    organizer.goto("/accounts/record/")

    moderator.locator("section", has_text="Who runs it").get_by_role("link").click()
    moderator.get_by_label("heckler").check()
    moderator.get_by_label("Reason", exact=True).fill("Be kind")
    assert_accessible(moderator)
    moderator.once("dialog", lambda question: question.accept())
    moderator.get_by_role("button", name="Suspend").click()
    expect(moderator.get_by_role("heading", level=1)).to_contain_text("suspended")
    expect(moderator.get_by_role("heading", level=1)).not_to_contain_text("heckler")
