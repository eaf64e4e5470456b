"""Which dates of a repeating event a change is for, and what each date takes from the last."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import icalendar
import pytest
from dateutil.rrule import rrulestr
from django.test import Client

from games.registry import get_game
from tests.frontend.api.program import Program, error
from tests.frontend.events.test_event_form import submit
from tests.support.clients import browser_of
from tests.tournaments.events.cup import KNOCKOUT, SWISS, Cup, person, refused, told
from tournaments.core import clock
from tournaments.events.actions.entrants import admissions, entering
from tournaments.events.actions.setup import drafts, organizing
from tournaments.events.actions.setup.recurring import create_next
from tournaments.events.actions.setup.series import Dates
from tournaments.events.actions.setup.stored_terms import terms_of
from tournaments.events.models import Event
from tournaments.events.settings.checks import settle_terms
from tournaments.events.settings.presets import PRESETS
from tournaments.organizations.models import Membership

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

WEEK, DAY = timedelta(weeks=1), timedelta(days=1)
NEW = {"game": "hummingbirds", "name": "Cup", "stages": [SWISS]}


@pytest.fixture(autouse=True)
def october(time):
    time.jump(clock.to_ms(datetime(2030, 10, 1, tzinfo=UTC)) - clock.now_ms())


def following(cup):
    create_next(cup.event.recurrence_id)
    return Event.objects.filter(recurrence=cup.event.recurrence_id).latest("occurrence")


def skip(cup):
    """Cancels a date, and moves the cup on to the next."""
    organizing.cancel_event(cup.organizer, cup.id)
    cup.id = following(cup).pk
    cup.url = cup.event.get_absolute_url()
    return cup.event


def edit(cup, dates, **changes):
    organizing.edit_event(cup.organizer, cup.id, replace(terms_of(cup.event), **changes), dates)


@pytest.mark.parametrize("by", [DAY, -DAY])
def test_a_change_to_one_date_leaves_the_others(by):
    cup = Cup(repeats="weekly", starts_at=clock.now() + 3 * DAY)
    usual = terms_of(cup.event)
    edit(cup, Dates.THIS, starts_at=usual.starts_at + by, name="Gala", stages=[KNOCKOUT])
    edit(cup, Dates.LATER, break_s=45)
    assert terms_of(skip(cup)) == replace(usual, starts_at=usual.starts_at + WEEK, break_s=45)


@pytest.mark.parametrize("by_page", [True, False])
def test_a_change_to_one_date_can_be_carried_on_afterwards(by_page):
    cup = Cup(repeats="weekly")
    moved, browser = cup.event.starts_at + DAY, browser_of(cup.organizer)
    edit(cup, Dates.THIS, starts_at=moved)
    if by_page:
        path = f"{cup.url}edit/"
        submit(browser, path, {"dates": "later"}, browser.get(path).context["form"])
    else:
        Program.of(cup.organizer).patch(f"events/{cup.id}/", {"dates": "later"})
    assert skip(cup).starts_at == moved + WEEK


def test_a_change_that_cannot_be_for_one_date_or_for_all_is_refused():
    cup = Cup(repeats="weekly", max_entrants=4)
    for changes in ({"repeats": ""}, {"starts_at": cup.event.starts_at + WEEK}):
        assert refused(lambda: edit(cup, Dates.THIS, **changes)) == "impossible_settings"  # noqa: B023
    edit(cup, Dates.THIS, max_entrants=20)
    assert refused(lambda: edit(cup, Dates.LATER, min_entrants=10)) == "impossible_settings"


@pytest.mark.parametrize(("dates", "name"), [("later", "Owls"), ("this", "Club night")])
def test_a_new_name_while_it_runs_reaches_next_week_if_wanted(dates, name):
    cup = Cup(bots=2, repeats="weekly").start()
    following(cup)
    browser, path = browser_of(cup.organizer), f"{cup.url}edit/"
    shown = browser.get(path)
    assert "this date only" in shown.text
    submit(browser, path, {"name": "Owls", "dates": dates}, shown.context["form"])
    assert (cup.event.name, following(cup).name) == ("Owls", name)


@pytest.mark.parametrize(("keep_next", "status"), [(False, "cancelled"), (True, "scheduled")])
def test_stopping_deals_with_the_date_that_was_already_made(keep_next, status):
    cup, ann = Cup(bots=2, repeats="weekly").start(), person()
    entering.join_event(ann, following(cup).pk)
    assert "1 has joined it" in browser_of(cup.organizer).get(f"{cup.url}stop-repeating/").text
    Program.of(cup.organizer).post(f"events/{cup.id}/stop-repeating/", {"keep_next": keep_next})
    assert (following(cup).occurrence, following(cup).status) == (2, status)
    assert told("event-cancelled") == ([] if keep_next else [ann])


def test_cancelling_can_be_for_all_later_dates():
    cup = Cup(repeats="weekly")
    Program.of(cup.organizer).post(f"events/{cup.id}/cancel/", {"dates": "later"})
    assert (following(cup).pk, cup.event.status) == (cup.id, "cancelled")


def test_everyone_at_an_event_by_invitation_stays_invited():
    cup, guest = Cup(bots=2, repeats="weekly", visibility="invited"), Client()
    came, silent, left, late = accounts = [person() for _ in range(4)]
    code = [cup.event.join_code]
    for player in (came, left):
        entering.join_event(player, cup.id, codes=code)
    entering.withdraw_from_event(left, cup.id)
    admissions.add_entrant(cup.organizer, cup.id, f"@{silent.name}")
    admissions.add_entrant(cup.organizer, cup.id, "Listed Lou")
    guest.post(f"/join/{code[0]}/", {"name": "Gil"})
    following(cup.start())
    entering.join_event(late, cup.id, codes=code)
    url = following(cup).get_absolute_url()
    assert [one.get(url).status_code for one in (*map(browser_of, accounts), guest)] == [200] * 5
    assert browser_of(person()).get(url).status_code == 404
    assert url in guest.get(cup.url).text
    assert url in guest.get("/events/").text
    assert url not in browser_of(silent).get("/").text.partition("Events starting soon")[2]

    cup.play_out()
    cup.id = following(cup).pk
    assert [one.name for one in cup.placed if not one.is_bot] == ["Listed Lou"]
    assert following(cup).claims.count() == 1
    url = skip(cup).get_absolute_url()  # Nobody answered for the second date.
    assert [one.get(url).status_code for one in (*map(browser_of, accounts), guest)] == [200] * 5
    assert "Listed Lou" in [one.name for one in cup.placed]


@pytest.mark.parametrize("key", PRESETS)
@pytest.mark.parametrize("first", ["beesmart", "bee-careful"])
def test_each_game_of_a_preset_that_takes_turns_has_its_own_settings(key, first):
    cup, others = (
        Cup(),
        [one for one in ("beesmart", "bee-careful", "hummingbirds") if one != first],
    )
    wanted = replace(PRESETS[key].terms(get_game(first)), repeats="weekly", rotation=others)
    cup.id = organizing.create_event(cup.organizer, wanted).pk
    for game in (*others, first):
        copy, own = terms_of(skip(cup)), settle_terms(PRESETS[key].terms(get_game(game)))
        assert (copy.game, copy.stages, copy.options) == (own.game, own.stages, own.options)


def test_a_slow_game_plays_fewer_matches_and_the_quick_one_gets_them_back():
    cup = Cup(SWISS | {"series": 3}, round_cap_s=900, repeats="weekly", rotation=["bee-careful"])
    assert [terms_of(skip(cup)).stages[0]["series"] for _ in range(2)] == [1, 3]


@pytest.mark.parametrize("preset", [{}, *({"preset": key} for key in PRESETS)])
def test_rated_play_online_is_open_clock_and_a_real_table_classic(preset):
    program = Program.of(person())

    def variant(**terms):
        return program.post("events/", NEW | preset | terms).json()["options"]["variant"]

    assert variant() == variant(options={"pace": "fast"}) == "open-clock"
    assert variant(is_over_the_board=True) == variant(options={"variant": "classic"}) == "classic"


def test_the_default_follows_the_place_and_a_stored_choice_stays():
    browser, new = browser_of(person()), "/events/new/hummingbirds/"
    for changes in ({}, {"is_over_the_board": "on"}):
        submit(browser, new, changes)
    made = Event.objects.order_by("is_over_the_board")
    assert [event.options["variant"] for event in made] == ["open-clock", "classic"]
    moved = Program.of(made[1].created_by).patch(
        f"events/{made[1].pk}/", {"is_over_the_board": False}
    )
    assert moved.json()["options"]["variant"] == "open-clock"
    cup = Cup(game="hummingbirds", options={"variant": "classic"}, repeats="weekly")
    cup.edit(name="Renamed")
    assert drafts.clone_event(cup.organizer, cup.id).options["variant"] == "classic"
    assert skip(cup).options["variant"] == "classic"


def test_the_api_reads_a_start_with_no_offset_in_the_zone_and_drops_nothing():
    program, new = Program.of(person()), NEW | {"time_zone": "America/New_York"}

    def start(reply):
        return reply.json()["starts_at"][:16]

    made = program.post("events/", new | {"starts_at": "2030-11-20T19:00"})
    at = f"events/{made.json()['id']}/"
    assert start(made) == "2030-11-21T00:00"
    assert start(program.patch(at, {"starts_at": "2030-11-03T01:30"})) == "2030-11-03T05:30"
    assert start(program.patch(at, {"starts_at": "2030-11-03T01:30-05:00"})) == "2030-11-03T06:30"
    assert "clocks skip" in program.patch(at, {"starts_at": "2031-03-09T02:30"}).json()["message"]
    assert start(program.post("events/", new | {"preset": "championship"})).endswith("T14:00")
    rotation = {"rotation": ["beesmart"]}
    assert error(program.patch(at, rotation)) == (400, "impossible_settings")
    assert program.patch(at, rotation | {"repeats": "weekly"}).json()["rotation"] == ["beesmart"]
    assert program.patch(at, {"repeats": ""}).json()["rotation"] == []


def test_a_night_that_too_few_came_to_stays_listed_and_its_members_are_told(time):
    cup, member = Cup(), person()
    Membership.objects.create(organization=cup.event.organization, player=member, role="member")
    time.run(3_600_000)
    cup.advance()
    assert member in told("event-cancelled")
    for page in ("/", "/events/", cup.event.organization.get_absolute_url()):
        assert "Too few came" in browser_of(member).get(page).text


def calendar(cup):
    return icalendar.Calendar.from_ical(Client().get(f"{cup.url}calendar.ics").content)


@pytest.mark.parametrize("rule", ["weekly", "monthly-by-date", "monthly-by-weekday"])
def test_the_calendar_repeats_on_the_dates_that_will_be_made(rule):
    starts_at = datetime(2030, 10, 31, 23, tzinfo=UTC)
    cup = Cup(repeats=rule, starts_at=starts_at, time_zone="America/New_York")
    file = calendar(cup)
    (entry,) = file.events
    assert [zone.tz_name for zone in file.timezones] == ["America/New_York"]
    dates = rrulestr(entry["rrule"].to_ical().decode(), dtstart=entry.start)
    assert dates[:5] == [starts_at, *(skip(cup).starts_at for _ in range(4))]


def test_the_calendar_follows_one_moved_date_and_a_stop():
    cup = Cup(repeats="weekly")
    (before,) = calendar(cup).events
    edit(cup, Dates.THIS, starts_at=cup.event.starts_at + DAY)
    organizing.stop_recurrence(cup.organizer, cup.id)
    rule, moved = calendar(cup).events
    assert rule["uid"] == moved["uid"] == before["uid"]
    assert (moved["recurrence-id"].dt, moved.start) == (before.start, before.start + DAY)
    assert rule["rrule"]["UNTIL"] == [before.start]
    assert rule["sequence"] > before["sequence"]


def test_the_calendar_has_the_knockout_and_the_whole_of_a_championship():
    league = Cup(SWISS | {"qualify": 4}, KNOCKOUT, round_every_s=86_400)
    first = league.event.starts_at
    assert [one.start for one in calendar(league).events] == [first + DAY * n for n in range(4)]
    wanted = PRESETS["championship"].terms(get_game("beesmart"))
    league.url = (event := organizing.create_event(league.organizer, wanted)).get_absolute_url()
    entering.join_event(person(), event.pk)
    (entry,) = calendar(league).events
    assert timedelta(hours=5, minutes=30) < entry.end - entry.start <= timedelta(hours=6)


@pytest.mark.parametrize("visibility", ["invited", "public"])
def test_a_guest_keeps_their_name_from_week_to_week_unless_everyone_could_see_it(visibility):
    cup, guest = Cup(repeats="weekly", visibility="invited"), Client()
    guest.post(f"/join/{cup.event.join_code}/", {"name": "Gil"})
    skip(cup)
    cup.edit(visibility=visibility)
    guest.post(f"{cup.url}join/")
    (placed,) = cup.placed
    assert (placed.name == "Gil") is (visibility == "invited")
