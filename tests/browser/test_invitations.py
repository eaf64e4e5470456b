"""An organizer invites an account, which answers on the home page and the event's."""

from playwright.sync_api import expect

from tests.browser.accounts import sign_up

CREATE = """
from games.registry import get_game
from tests.tournaments.events.cup import terms
from tournaments.events.actions.setup.organizing import create_event
from tournaments.ranked.ladders import organizing
from tournaments.ranked.ladders.terms import Terms
from tournaments.players.models import Player
host = Player.objects.get(user__username="inviter")
ladder = organizing.create_ladder(host, "", get_game("beesmart"), Terms("Winter ladder"))
organizing.invite_player(host, ladder.pk, "invited")
print(create_event(host, terms(visibility="invited")).pk)
"""


def test_an_invited_player_accepts_one_invitation_and_declines_another(
    site, new_page, assert_accessible
):
    organizer, player = new_page(), new_page(width=360)
    for page, name in ((organizer, "inviter"), (player, "invited")):
        page.goto("/accounts/signup/")
        sign_up(page, name)
    organizer.goto(f"/events/{site.python(CREATE)}/manage/entrants/")
    organizer.locator("#who").fill("@invited")
    organizer.get_by_role("button", name="Add", exact=True).click()
    expect(organizer.locator("#invited")).to_contain_text("No answer yet")
    assert_accessible(organizer)

    player.goto("/")
    invitations = player.locator("#invitations li")
    expect(invitations).to_have_count(2)
    assert_accessible(player)
    player.once("dialog", lambda question: question.accept())
    invitations.filter(has_text="Winter ladder").get_by_role("button", name="Decline").click()
    expect(player.get_by_text("You have declined the invitation.")).to_be_visible()

    player.goto("/")
    invitations.get_by_role("link", name="Club night").click()
    expect(player.get_by_role("heading", name="You are invited")).to_be_visible()
    player.get_by_role("button", name="Accept").click()
    expect(player.locator("#next")).to_contain_text("You are in")
    expect(organizer.locator("#rows")).to_contain_text("invited")
    expect(organizer.locator("#invited")).to_have_count(0)
