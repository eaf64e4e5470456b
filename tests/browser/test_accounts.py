import json

from playwright.sync_api import expect

PASSWORD = "clover and thyme"


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_guest_signs_up_is_rated_by_a_worker_and_leaves(site, new_page, assert_accessible):
    page = new_page(width=390)

    def check(heading):
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
        assert fits_the_screen(page), page.url
        assert_accessible(page)

    page.goto("/games/beesmart/new/")
    page.get_by_role("button", name="Open the table").click()
    page.wait_for_url("**/matches/**")
    player_id = page.locator("body").get_attribute("data-player")
    page.goto(f"/players/{player_id}/")
    page.get_by_role("link", name="Sign up and keep them").click()
    check("Sign up")
    page.get_by_label("Username").fill("marigold")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    check("marigold")
    assert page.url.endswith(f"/players/{player_id}/")

    page.goto("about:blank")  # Or the call to the table would race with the test.
    match_id = site.python(f"""
        from tests.support.rated import decide, open_table
        from tournaments.players.house_bots import house_bots
        from tournaments.players.models import Player
        match = open_table([Player.objects.get(pk={player_id}), *house_bots("random", 1)])
        decide(match, [1, 2])
        print(match.pk)
    """)
    page.goto(f"/matches/{match_id}/")
    expect(page.locator("#result tr.mine .rating-change")).to_contain_text("+")
    page.locator("#result").get_by_role("link", name="marigold").click()
    check("marigold")
    expect(page.get_by_role("img", name="From 1500 to")).to_be_visible()

    page.get_by_role("link", name="on the leaderboard").click()
    check("BeeSmart")
    expect(page.get_by_text("random bot")).to_have_count(0)
    page.get_by_role("switch", name="Show bots").click()
    expect(page.get_by_text("random bot").first).to_be_visible()

    page.goto("/accounts/")
    check("Your account")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert json.loads(download.value.path().read_text())["ratings"][0]["match"] == match_id

    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("link", name="Sign in").first.click()
    check("Sign in")
    page.get_by_label("Username or email").fill("marigold")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_text("You are signed in as marigold")).to_be_visible()

    page.goto("/accounts/delete/")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Continue").click()
    check("Delete your account")
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("Your data is deleted")).to_be_visible()
    page.goto(f"/matches/{match_id}/")
    expect(page.locator("#result")).to_contain_text("Former player")
