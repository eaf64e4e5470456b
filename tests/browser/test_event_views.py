"""Following an event while its results come in."""

from playwright.sync_api import expect

PLACE = """() => {
    const pane = document.querySelector(".bracket-window");
    const { x, y, width } = pane.querySelector(".box").getBoundingClientRect();
    return [pane.scrollLeft, pane.scrollTop, scrollY, x, y, width];
}"""


def start_event(site, name, *stages):
    """Sixteen guests who never come, so that nothing happens until the test rules a result."""
    return site.python(f"""
        from tests.tournaments.events.cup import Cup
        from tournaments.events.actions.entrants.entering import join_event
        from tournaments.events.models import Event
        from tournaments.players.models import Player
        cup = Cup(*{stages!r}, name={name!r}, no_show_s=900)
        Event.objects.filter(pk=cup.id).update(clock_rate=1)
        for number in range(1, 17):
            join_event(Player.objects.create(name=f"Guest {{number}}"), cup.id)
        print(cup.start().id)
    """)


def on_event(site, event_id, statement):
    site.python(f"""
        from tests.tournaments.events.cup import Cup
        cup = Cup.__new__(Cup)
        cup.id = {event_id!r}
        {statement}
    """)


def test_an_event_moves_on_without_disturbing_its_readers(site, new_page, assert_accessible):
    swiss = {"format": "swiss", "rounds": 1, "qualify": 16}
    event_id = start_event(site, "Followed", swiss, {"format": "double-elimination"})
    desk = new_page()
    desk.goto(f"/events/{event_id}/?view=standings")
    desk.get_by_role("link", name="Why this rank? Guest 16").click()
    expect(desk.get_by_role("dialog")).to_contain_text("Guest 16 has no rank yet")
    on_event(site, event_id, "cup.play_round()")
    expect(desk.get_by_role("dialog")).to_contain_text("Guest 16 is 9th")
    assert_accessible(desk)
    desk.keyboard.press("Escape")
    desk.get_by_role("link", name="1. Swiss").click()
    desk.get_by_role("link", name="Crosstable").click()
    expect(desk.locator(".crosstable .won")).to_have_count(8)
    assert_accessible(desk)

    phone = new_page(width=390, theme="dark")
    phone.goto(f"/events/{event_id}/")
    phone.get_by_role("button", name="Zoom in").click()
    phone.get_by_label("Entrant whose path").select_option(label="Guest 3")
    phone.get_by_role("button", name="Show").click()
    expect(phone.locator(".box:focus .traced")).to_contain_text("Guest 3")
    phone.keyboard.press("ArrowRight")
    expect(phone.locator(".box:focus")).to_contain_text("Winner of Upper round 1")
    before = phone.evaluate(PLACE)
    assert min(before[:3]) > 0
    on_event(site, event_id, "[cup.decide(p) for p in cup.running if p.table.key != 'u1-t1']")
    expect(phone.locator(".box.waiting")).to_have_count(1)
    expect(phone.locator(".box:focus .traced")).to_contain_text("Guest 3")
    assert phone.evaluate(PLACE) == before
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    assert_accessible(phone)

    on_event(site, event_id, "cup.play_out()")
    expect(phone.locator(".podium [data-rank='1']")).to_have_text("Guest 1 1st")


def test_the_round_that_is_lit_is_the_one_in_view(site, new_page, assert_accessible):
    event_id = start_event(site, "Lit", {"format": "single-elimination"})
    on_event(site, event_id, "cup.play_round().play_round()")
    phone = new_page(width=360)
    phone.goto(f"/events/{event_id}/")
    lit = phone.locator(".panel .chips [aria-current]")
    expect(lit).to_have_text("Semi-finals")
    phone.evaluate("document.querySelector('.bracket-window').scrollTo(0, 0)")
    expect(lit).to_have_text("Round 1")
    assert_accessible(phone)


def test_the_screens_follow_an_event_and_say_when_they_cannot(site, new_page):
    event_id = start_event(site, "Shown", {"format": "single-elimination"})
    projector, embed = new_page(allowed_errors=["net::"]), new_page(width=360)
    projector.goto(f"/events/{event_id}/projector/")
    embed.goto(f"/events/{event_id}/embed/")
    on_event(site, event_id, "cup.play_round()")
    for screen in (projector, embed):
        expect(screen.locator("#heading")).to_contain_text("Quarter-finals")
    projector.route("**/projector/", lambda route: route.abort())
    expect(projector.get_by_role("alert")).to_contain_text("out of date")
    projector.unroute("**/projector/")
    expect(projector.get_by_role("alert")).to_have_count(0)
