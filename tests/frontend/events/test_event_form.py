import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from django.test import Client
from django.utils.html import escape

from frontend.pages.organize.setup.event_form import EventForm
from games.registry import all_games, get_game
from tests.tournaments.events.cup import HOUR_MS, KNOCKOUT, SWISS, Cup, person
from tournaments.core import clock
from tournaments.events.actions.setup.stored_terms import terms_of
from tournaments.events.models import Event
from tournaments.events.settings.checks import settle_terms
from tournaments.events.settings.presets import PRESETS, blank_terms
from tournaments.formats.registry import FORMATS
from tournaments.organizations.models import Organization

pytestmark = pytest.mark.django_db

NEW = "/events/new/beesmart/"


@pytest.fixture(autouse=True)
def october(time):
    time.jump(clock.to_ms(datetime(2030, 10, 1, tzinfo=UTC)) - clock.now_ms())


def submit(client, path, changes, form=None):
    """Sends the form as a browser would: as it was shown, but for the changes."""
    form = form or EventForm(blank_terms(get_game(path.split("/")[-2])))
    parts = [form, *form.stages, *(one for stage in form.stages for one in stage.formats.values())]
    data = {"bots-level": "easy"}
    for field in (field for part in parts for field in part):
        if isinstance(value := field.value(), list):
            data |= {f"{field.html_name}_{index}": item for index, item in enumerate(value)}
        elif value is not None and value is not False:
            data[field.html_name] = value
    return client.post(path, data | {"name": "Club night"} | changes)


@pytest.fixture
def organizer(client):
    client.force_login(person().user)
    return client


@pytest.mark.parametrize("game", [game.key for game in all_games()])
def test_every_format_needs_only_a_name(organizer, game):
    assert organizer.get(f"/events/new/{game}/").status_code == 200
    for key in FORMATS:
        submit(organizer, f"/events/new/{game}/", {"stage1-format": key, "bots-count": 3})
    made = Event.objects.order_by("created_at")
    assert [event.stages.get().format.key for event in made] == list(FORMATS)
    assert {(event.game, event.entries.count()) for event in made} == {(game, 3)}


def test_the_start_is_read_in_the_zone_as_it_will_be_on_that_day(organizer):
    submit(organizer, NEW, {"starts_at": "2030-11-20T19:00", "time_zone": "America/Los_Angeles"})
    event = Event.objects.get()
    assert event.starts_at == datetime(2030, 11, 21, 3, tzinfo=UTC)
    assert 'value="2030-11-20T19:00"' in organizer.get(f"/events/{event.pk}/edit/").text


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"starts_at": "2020-01-01T10:00"}, "That time has passed"),
        ({"starts_at": "2031-03-09T02:30", "time_zone": "America/New_York"}, "clocks skip"),
        ({"starts_at": "9999-12-31T23:59", "time_zone": "America/New_York"}, "Check the year"),
        ({"time_zone": "Nowhere"}, "valid choice"),
        ({"stage1-format": "ladder"}, "valid choice"),
        ({"stage1-swiss-rounds": "many"}, "whole number"),
        ({"stage1-format": "single-elimination", "stage1-single-elimination-advance": 2}, "Let 1"),
        ({"stage2-format": "swiss", "stage2-qualify": ""}, "how many qualify"),
        ({"bots-count": 999}, "256"),
        ({"max_entrants": 3, "min_entrants": 4}, "Allow at least 4"),
        ({"max_entrants": 3, "stage2-format": "swiss"}, "Set the qualifiers to 3"),
        ({"min_rating": 1600, "max_rating": 1500}, "Allow at least 1600"),
        ({"min_rating": 10**30}, "from 100 to 4000"),
        ({"bots-count": 1, "is_over_the_board": "on"}, "Bots cannot play"),
        ({"closes_before_s": 3600}, "closed already"),
        ({"round_cap_s": 600, "round_every_s": 600}, "shorter cap"),
    ],
)
def test_a_refusal_gives_its_reason_and_loses_nothing(organizer, changes, reason):
    page = submit(organizer, NEW, changes | {"description": "Bring <snacks>"}).text
    assert any(reason in part.split("</ul>")[0] for part in page.split('class="errorlist')[1:])
    assert escape("Bring <snacks>") in page
    assert not Event.objects.exists()


def test_the_settings_of_a_format_that_is_not_chosen_do_not_matter(organizer):
    assert submit(organizer, NEW, {"stage1-arena-minutes": "soon"}).status_code == 302


def test_saving_an_edit_changes_only_what_was_changed(client):
    first = SWISS | {"qualify": 6, "tiebreaks": ["wins", "buchholz"], "table_size": 3}
    options = {"pace": "fast", "bees": 3}
    entry = {"max_entrants": 9, "min_entrants": 3, "closes_before_s": 0, "check_in_s": 420}
    times = {"break_s": 45, "round_every_s": 1800, "round_cap_s": 1500, "repeats": "weekly"}
    stages = first, SWISS | {"qualify": 2}, KNOCKOUT | {"series": 3}
    cup = Cup(*stages, game="bee-careful", options=options, allows_guests=False, **entry, **times)
    before = terms_of(cup.event)
    client.force_login(cup.organizer.user)
    edit = f"{cup.url}edit/"
    assert submit(client, edit, {}, client.get(edit).context["form"]).status_code == 302
    assert terms_of(cup.event) == before


def test_only_table_sizes_that_fit_are_offered():
    form = EventForm(blank_terms(get_game("bee-careful")))
    formats = form.stages[0].formats
    assert [size for size, _ in formats["swiss"].fields["table_size"].choices] == [2, 3, 4]
    assert formats["double-elimination"].fields["table_size"].choices == [(2, 2)]
    limits = json.loads(form.most_sides())
    assert (limits["option_teams=true"], limits["option_teams=false"]) == (2, 4)


def test_the_organizer_is_shown_the_formats_cautions(organizer):
    url = submit(organizer, NEW, {"stage1-swiss-rounds": 5, "max_entrants": 4}).url
    assert "some must meet again after 3 rounds" in organizer.get(f"{url}manage/").text


@pytest.mark.parametrize("key", PRESETS)
def test_a_preset_is_published_as_it_is_shown(organizer, key):
    path = f"/events/new/bee-careful/?preset={key}"
    submit(organizer, path, {}, organizer.get(path).context["form"])
    expected = settle_terms(PRESETS[key].terms(get_game("bee-careful")))
    assert terms_of(Event.objects.get(status="scheduled")) == replace(expected, name="Club night")


def test_what_was_typed_comes_along_to_a_preset(organizer):
    page = organizer.get(f"{NEW}?preset=arena&name=Owls&starts_at=2030-12-01T19:00").text
    assert 'value="Owls"' in page
    assert 'value="2030-12-01T19:00"' in page
    assert "data-suggestion" not in page


def test_an_organizer_of_a_club_chooses_who_owns_the_event(client):
    olive, club = person(), Organization.objects.create(name="Owls", slug="owls")
    Organization.objects.create(name="Larks", slug="larks")
    client.force_login(olive.user)
    assert "Organized by" not in client.get(NEW).text
    club.memberships.create(player=olive, role="organizer")
    assert 'value="owls" selected' in client.get(NEW).text
    assert "valid choice" in submit(client, NEW, {"organization": "larks"}).text
    submit(client, NEW, {"organization": "owls"})
    assert Event.objects.get().organization == club


def test_a_draft_is_rehearsed_published_and_cloned(organizer, time):
    choices = {"draft": 1, "bots-count": 3, "stage1-swiss-rounds": 2, "min_rating": 1400}
    manage = submit(organizer, NEW, choices).url
    url = manage.removesuffix("manage/")
    assert "This is a draft" in organizer.get(manage).text
    assert "Ratings of 1400 or more" in organizer.get(url).text
    assert Client().get(url).status_code == 404

    page = organizer.get(f"{manage}rehearsal/?entrants=4&minutes=10").text
    assert "21 minutes, with 4 entrants" in page
    assert (page.count("<bdi>Entrant 4</bdi>"), page.count("Entrant 3")) == (2, 0)
    assert "or equal to 10000" in organizer.get(f"{manage}rehearsal/?entrants={10**30}").text

    time.jump(HOUR_MS)
    assert "Its start has passed" in organizer.post(f"{url}publish/", follow=True).text
    form = organizer.get(f"{url}edit/").context["form"]
    submit(organizer, f"{url}edit/", {"starts_at": "2030-12-01T19:00"}, form)
    assert "People can join" in organizer.post(f"{url}publish/", follow=True).text

    copy = organizer.post(f"{url}clone/", {"entrants": "on"}).url
    assert Event.objects.get(status="draft").entries.count() == 3
    organizer.post(copy.replace("manage/", "delete/"))
    assert Event.objects.get().is_scheduled


def test_an_edit_that_the_start_overtook_saves_what_it_can_and_says_so(client):
    cup = Cup(people=2)
    client.force_login(cup.organizer.user)
    edit = f"{cup.url}edit/"
    form, before = client.get(edit).context["form"], terms_of(cup.event)
    cup.start()
    assert 'name="starts_at"' not in client.get(edit).text
    saved = submit(client, edit, {"name": "Owls", "stage1-swiss-rounds": 9}, form)
    assert "It had started meanwhile" in client.get(saved.url).text
    assert terms_of(cup.event) == replace(before, name="Owls")
