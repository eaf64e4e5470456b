"""A format takes only as many entrants as it can be run with, however they come in."""

import pytest
from django.test import Client

from config.cli import main
from games.refusal import Refusal
from tests.tournaments.events.cup import IN_TEAMS, KNOCKOUT, Cup, person, refused, terms
from tournaments.entrant_lists.reading import read_entrants
from tournaments.events.actions.entrants import admissions, entering
from tournaments.events.actions.entrants.import_plan import plan_import
from tournaments.events.actions.setup import organizing
from tournaments.events.settings.checks import settle_terms
from tournaments.events.settings.terms import BadTerm, too_large

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

ROUND_ROBIN = {"format": "round-robin", "table_size": 4}
SWISS = {"format": "swiss", "rounds": 5}


def names(count):
    return read_entrants("\n".join(f"Child {number}" for number in range(count)))


def test_a_round_robin_with_no_cap_refuses_ten_thousand_and_says_how_many_it_takes():
    cup = Cup(ROUND_ROBIN)
    with pytest.raises(Refusal, match=r"takes at most 30\d entrants.*add groups") as refusal:
        plan_import(cup.organizer, cup.event, names(10_000))
    assert refusal.value.code == "too_many_entrants"
    assert len(plan_import(cup.organizer, cup.event, names(300)).teams) == 300


@pytest.mark.parametrize(
    "stages",
    [
        [ROUND_ROBIN],
        [ROUND_ROBIN | {"rounds": 100}],
        [ROUND_ROBIN | {"groups": 64}],
        [SWISS | {"rounds": 100}],
        [SWISS | {"series": 15}],
        [KNOCKOUT | {"table_size": 4, "advance": 3, "series": 15}],
        [{"format": "double-elimination", "series": 15}],
        [SWISS | {"qualify": 4096}, ROUND_ROBIN | {"rounds": 100}],
    ],
)
@pytest.mark.parametrize("term", ["min_entrants", "max_entrants"])
def test_no_format_is_set_up_for_more_than_it_takes(stages, term):
    with pytest.raises(BadTerm, match=r"takes at most|the most is 100"):
        settle_terms(terms(*stages, **{term: 10_000}))


@pytest.mark.parametrize("name", ["swiss", "single-elimination", "double-elimination", "arena"])
def test_the_other_formats_take_ten_thousand_as_they_come(name):
    assert too_large([{"format": name}], 10_000) == ""


def test_the_field_cannot_grow_past_the_limit_by_any_way_in(set_limits):
    set_limits(seats_a_stage=15)
    cup = Cup(SWISS, people=3)
    by_organizer = (cup.organizer, cup.id)
    assert refused(entering.join_event, person(), cup.id) == "too_many_entrants"
    assert refused(admissions.add_entrant, *by_organizer, "Walk-in") == "too_many_entrants"
    assert refused(organizing.add_bots, *by_organizer, "easy", 1) == "too_many_entrants"
    assert refused(lambda: cup.edit(stages=[SWISS | {"rounds": 6}])) == "too_many_entrants"
    assert cup.event.stages.get().settings["rounds"] == 5

    cup.edit(max_entrants=3)
    assert entering.join_event(person(), cup.id).is_waiting
    assert refused(lambda: cup.edit(max_entrants=None)) == "too_many_entrants"


def test_two_who_join_alone_count_as_one_team(set_limits):
    set_limits(seats_a_stage=15)
    assert len(Cup(SWISS, people=5, **IN_TEAMS).placed) == 5


def test_an_event_that_was_stored_above_the_limit_is_still_edited_and_played(set_limits):
    cup = Cup(SWISS, people=4)
    set_limits(seats_a_stage=15)
    cup.edit(name="Renamed")
    assert len(cup.start().running) == 2


def test_a_rehearsal_says_that_its_field_is_too_large(capsys):
    cup, organizer = Cup(ROUND_ROBIN), Client()
    organizer.force_login(cup.organizer.user)
    page = organizer.get(f"{cup.url}manage/rehearsal/?entrants=10000")
    assert "This format takes at most" in page.text

    asked = "rehearse --game beesmart --format round-robin --rounds 100 --entrants 10000"
    assert main(asked.split()) == 2
    assert "takes at most 3,000 entrants" in capsys.readouterr().err
