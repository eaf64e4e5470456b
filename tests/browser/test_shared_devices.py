from playwright.sync_api import expect


def test_a_tablet_goes_from_one_child_to_the_next(site, new_page, assert_accessible):
    anas, bos, event = site.python("""
        from tests.tournaments.events.cup import Cup
        from tournaments.events.actions.entrants.admissions import add_entrant
        cup = Cup()
        for name in ("Ana Silva", "Bo King"):
            add_entrant(cup.organizer, cup.id, name)
        print(*[one.get_absolute_url() for one in cup.event.claims.order_by("pk")], cup.url)
    """).split()
    page = new_page(width=360)

    def check():
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
        assert_accessible(page)

    page.goto(anas)
    page.get_by_role("button", name="Yes, take my place").click()
    expect(page.get_by_text("You are the guest Ana Silva")).to_be_visible()
    page.get_by_role("button", name="Switch between light and dark").click()
    other_tab = page.context.new_page()
    other_tab.goto(event)
    expect(other_tab.get_by_text("You are the guest Ana Silva")).to_be_visible()

    page.goto(bos)
    check()
    page.get_by_role("button", name="Yes, take my place").click()
    for tab in (page, other_tab):
        expect(tab.get_by_text("You are the guest Bo King")).to_be_visible()
    assert page.evaluate("localStorage.getItem('theme')") is None
    check()

    page.get_by_role("link", name="Not you? Start as someone new").click()
    check()
    page.get_by_role("button", name="Start as someone new").click()
    page.wait_for_url(f"**{event}")
    for tab in (page, other_tab):
        expect(tab.get_by_role("link", name="Sign in").first).to_be_visible()
        expect(tab.get_by_text("You are the guest")).to_have_count(0)
    assert page.evaluate("localStorage.length") == 0

    page.goto(anas)
    page.get_by_role("button", name="Yes, take my place").click()
    expect(page.get_by_text("You play as Ana Silva")).to_be_visible()
