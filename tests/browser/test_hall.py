"""A volunteer's everyday tasks among real boards, and what must stay in sight meanwhile."""

import json

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}
CREATE = """
    import json
    from datetime import timedelta
    from django.test import Client
    from games.registry import get_game
    from tournaments.core import clock
    from tournaments.events.actions.entrants import admissions
    from tournaments.events.actions.entrants import entering
    from tournaments.events.models import Event
    from tournaments.events.actions.setup import organizing
    from tournaments.events.settings.terms import Terms
    from tournaments.players.identity import player_of_user
    from tournaments.players.models import User

    names, guests = {names}, {guests}
    people = [player_of_user(User.objects.create_user(name)) for name in names]
    stage = {{"format": "swiss", "rounds": 3, "table_size": {size}}}
    terms = Terms(
        "Spring cup", get_game("bee-careful"), [stage], clock.now() + timedelta(hours=1),
        is_over_the_board={is_real}, break_s=600, no_show_s=600,
    )
    event = organizing.create_event(people[0], terms)
    Event.objects.filter(pk=event.pk).update(clock_rate=0.1)
    for player in people[{first_player}:]:
        entering.join_event(player, event.pk)
    for name in guests:
        admissions.add_entrant(people[0], event.pk, name)
    cookies = []
    for player in people:
        (client := Client()).force_login(player.user)
        cookies.append({{key: one.value for key, one in client.cookies.items()}})
    print(json.dumps([event.pk, cookies]))
"""
AS_HOST = """
    from tournaments.events.actions.control import announcements, calls
    from tournaments.events.models import Event
    from tournaments.events.actions.setup import organizing
    event = Event.objects.get(pk="{event_id}")
    host = event.created_by
    {deed}
"""
START = "organizing.start_event(host, event.pk)"
ANNOUNCE = (
    "[announcements.announce(host, event.pk, f'Lunch is in room {n}. ' * 4) for n in (1, 2, 3)]"
)


class Hall:
    def __init__(self, site, new_page, names, guests=(), size=2, is_real=True, first_player=1):
        source = CREATE.format(
            names=names, guests=list(guests), size=size, is_real=is_real, first_player=first_player
        )
        self.site, self._new_page = site, new_page
        self.id, self._cookies = json.loads(site.python(source))
        self.url = f"/events/{self.id}/"

    def visit(self, who, path="", **options):
        page = self._new_page(**options or PHONE)
        cookies = self._cookies[who].items()
        url = self.site.browser_url
        page.context.add_cookies([{"name": key, "value": one, "url": url} for key, one in cookies])
        page.goto(self.url + path)
        return page

    def do(self, deed):
        self.site.python(AS_HOST.format(event_id=self.id, deed=deed))


def overlaps(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    return all(
        a[start] < b[start] + b[size] and b[start] < a[start] + a[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def type_scores(page, *scores):
    expect(page.get_by_role("spinbutton")).to_have_count(len(scores))
    for field, score in zip(page.get_by_role("spinbutton").all(), scores, strict=True):
        field.fill(str(score))


def test_a_dispute_goes_from_the_banner_to_the_control_room(site, new_page, assert_accessible):
    hall = Hall(site, new_page, ["hall-host", "Anouk", "Benno", "Clea"], size=3)
    hall.do(START)
    host, ben = hall.visit(0, "manage/control/"), hall.visit(2)
    ana = hall.visit(1, **PHONE, allowed_errors=["htmx:(afterRequest|sendError)", "ERR_FAILED"])
    ana.get_by_role("link", name="Report the scores").click()
    type_scores(ana, 5, 3, 1)
    hall.do(ANNOUNCE)
    shown = ana.locator(".toast:visible")
    expect(ana.locator(".toast[data-spoken]")).not_to_have_count(0)
    expect(shown).to_have_count(1)
    assert not overlaps(shown, ana.locator("form:has(.score-fields)"))
    ana.route(ana.url, lambda route: route.abort())
    ana.get_by_role("button", name="Send the scores").click()
    expect(shown).to_contain_text("That may not have gone through")
    ana.unroute(ana.url)
    ana.evaluate("window.isSamePage = true")
    ana.get_by_role("button", name="Send the scores").click()
    expect(ana.locator("#standing")).to_contain_text("Reported by Anouk")
    expect(ana.get_by_role("heading", name="Report other scores")).to_be_visible()
    assert ana.evaluate("window.isSamePage")
    expect(ana.locator(".toast[data-unsent]")).to_have_count(0, timeout=1000)

    expect(host.locator("#table-list")).to_contain_text("Reported")
    expect(ben.locator("#next")).to_contain_text("Please confirm the scores")
    ben.get_by_role("link", name="Check the scores").click()
    ben.get_by_role("button", name="Dispute").click()
    expect(ben.locator("#standing")).to_contain_text("only when Benno confirms them")
    assert_accessible(ben)
    expect(ana.locator("#standing")).to_contain_text("only when Benno confirms them")
    expect(host.locator("#table-list")).to_contain_text("Disputed")
    assert_accessible(host)

    host.locator("#calls").get_by_role("link", name="Enter the scores").click()
    type_scores(host, 3, 5, 1)
    host.get_by_role("button", name="Save the result").click()
    expect(host.locator("#table-list")).to_contain_text("Finished")
    expect(host.locator("#calls")).to_have_count(0)


def test_one_child_is_found_among_120_marked_absent_and_let_back_in(site, new_page):
    children = [*(f"Child {n}" for n in range(119)), "Zoë Müller"]
    hall = Hall(site, new_page, ["big-hall-host"], children, size=4)
    hall.do(START)
    host = hall.visit(0, "manage/control/")
    expect(host.locator("#table-list > li")).to_have_count(30)
    host.get_by_label("Find a table or a player").fill("zoe mul")
    expect(host.locator("#table-list > li")).to_have_count(1)
    host.locator("#table-list summary").click()
    host.get_by_role("link", name="Enter scores").click()
    type_scores(host, 4, 3, 2, 1)
    host.get_by_label("Score of Zoë Müller").fill("")
    host.get_by_label("Zoë Müller is absent").check()
    host.get_by_role("button", name="Save the result").click()
    host.get_by_role("button", name="Mark as here: Zoë Müller").click()
    expect(host.locator(".toast:visible")).to_contain_text("will be in the next draw")
    host.get_by_role("link", name="Add a late player").click()
    for typed, count in (("muller zoe", 1), ("child 11", 1), ("child", 100)):
        host.locator("#search").fill(typed)
        expect(host.locator("#rows > li:visible")).to_have_count(count)
    host.get_by_role("link", name="Next").click()
    expect(host.locator("#rows > li")).to_have_count(19)
    host.locator("#search").fill("child 11")
    expect(host.locator("#rows > li")).to_have_count(1)
    host.locator("#rows input").check()
    host.locator("#who").fill("Late Leo")
    host.get_by_role("button", name="Add", exact=True).click()
    expect(host.locator(".toast:visible")).to_contain_text("Added Late Leo")
    expect(host.locator("#desk-title")).to_contain_text("121")
    expect(host.locator("#rows > li:has(:checked)")).to_contain_text("Child 11")
    expect(host.locator("#rows > li")).to_have_count(1)

    host.goto(f"{hall.url}manage/results/?q=zoe")
    expect(host.get_by_role("link", name="Correct")).to_have_count(1)

    host.goto(f"{hall.url}?view=standings")
    host.get_by_label("Find a name or a table").fill("MULLER")
    host.get_by_role("button", name="Find", exact=True).click()
    expect(host.locator("#standings tbody tr")).to_have_count(1)


def test_the_projected_code_stays_and_a_call_leaves_the_board_clear(site, new_page):
    hall = Hall(site, new_page, ["playing-host", "Dara"], is_real=False, first_player=0)
    screen = hall.visit(0, "manage/entrants/screen/", width=1280)
    screen.clock.install()
    hall.do(START)
    expect(screen.locator("#join-screen")).to_contain_text("Play has begun")
    phones = [hall.visit(who) for who in (0, 1)]
    for phone in phones:
        phone.wait_for_url("**/matches/*/")
    screen.clock.run_for(5000)
    assert screen.url.endswith("/screen/")
    expect(screen.locator(".toast")).to_have_count(0)

    dara = phones[1]
    dara.get_by_role("button", name="Call a referee").click()
    dara.locator("#send-call").click()
    expect(dara.locator("#call-panel")).to_be_hidden()
    dara.get_by_role("button", name="Call a referee").click()
    expect(dara.locator("#call-state")).to_be_visible()
    hall.do(f"{ANNOUNCE}; calls.answer_call(host, event.pk, event.calls.get().pk, 'Play on')")
    expect(dara.locator("#call-panel")).to_be_hidden()
    shown = dara.locator(".toast:visible")
    expect(shown).to_contain_text("The referee says: Play on")
    shown.get_by_role("button", name="OK").click()
    expect(shown).to_contain_text("Lunch")
    assert not overlaps(shown, dara.locator("#board"))
    dara.set_viewport_size({"width": 1280, "height": 720})
    assert not overlaps(shown, dara.locator("#board"))
    hall.do("organizing.cancel_event(host, event.pk, 'Done')")  # The site is shared.


def test_a_wrong_withdrawal_is_undone_and_the_hall_closes_early(site, new_page, assert_accessible):
    hall = Hall(site, new_page, ["closing-host"], ["Ana", "Ben", "Cleo", "Dev"])
    hall.do(START)
    host = hall.visit(0, "manage/control/")
    expect(host.locator("#table-list > li")).to_have_count(2)
    host.get_by_role("link", name="Entrants", exact=True).click()
    host.get_by_label("Select Ana").check()
    host.locator("#bulk").get_by_role("button", name="Withdraw").click()
    expect(host.get_by_role("heading", name="Withdraw Ana")).to_be_visible()
    expect(host.locator(".consequences").first).to_contain_text("Ana forfeits Round 1")
    assert_accessible(host)
    host.get_by_role("button", name="Apply").click()
    expect(host.get_by_role("button", name="Reinstate Ana")).to_be_visible()

    host.get_by_role("link", name="Log", exact=True).click()
    host.get_by_role("link", name="Undo").click()
    host.get_by_label("Go back to how it was").check()
    assert_accessible(host)
    host.get_by_role("button", name="Undo").click()

    host.get_by_role("link", name="Results", exact=True).click()
    expect(host.get_by_role("link", name="Enter scores")).to_have_count(2)
    host.locator("article", has_text="Ana").get_by_role("link", name="Enter scores").click()
    type_scores(host, 5, 3)
    host.get_by_role("button", name="Save the result").click()
    host.get_by_role("link", name="Control room", exact=True).click()
    host.get_by_role("link", name="Change rounds or finish").click()
    assert_accessible(host)
    host.get_by_role("button", name="Preview the finish").click()
    expect(host.locator("main")).to_contain_text("The event ends. First place goes to Ana.")
    host.get_by_role("button", name="Apply").click()
    expect(host.get_by_role("link", name="Go on with the event")).to_be_visible()
