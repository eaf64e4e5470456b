"""How much one player can have or make."""

import pytest
from django.urls import reverse

from games.registry import get_game
from tests.frontend.api.program import Program, error
from tests.support.clients import browser_of
from tests.support.matches import StoredTable
from tests.tournaments.events.cup import HOUR_MS, IN_TEAMS, Cup, person, refused, terms
from tournaments.entrant_lists.reading import read_entrants
from tournaments.events.actions.control.announcements import announce
from tournaments.events.actions.entrants import admissions, entering
from tournaments.events.actions.entrants.import_plan import plan_import
from tournaments.events.actions.setup import drafts, organizing
from tournaments.matches import lobby
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.matches.rulings import rule_result
from tournaments.organizations import founding, invitations
from tournaments.ranked.circuits.organizing import create_circuit
from tournaments.ranked.ladders.organizing import create_ladder
from tournaments.ranked.ladders.terms import Terms as LadderTerms

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]
GAME = get_game("beesmart")


def end(match):
    rule_result(match.pk, Outcome(Source.REFEREE, (1, 2), scores=(1, 0)), replaces=0)


def test_open_matches_are_limited_by_every_way_to_one(set_limits):
    set_limits(open_matches=2)
    ann, joined, other = person(), StoredTable(seats="po"), StoredTable(seats="po")
    end(ended := lobby.open_casual_table(ann, GAME, ["me", "bot:easy"], {}))
    hosted = lobby.open_casual_table(ann, GAME, ["open", "open"], {})
    for _ in range(2):
        lobby.join_table(ann, joined.id)

    table = {"game": GAME.key, "seats": ["me", "bot:easy"]}
    assert error(Program.of(ann).post("matches/", table)) == (409, "too_many_matches")
    for path in (
        "/games/beesmart/practice/",
        f"/matches/{other.id}/join/",
        f"/matches/{ended.pk}/rematch/",
    ):
        assert "You can have 2 matches open" in browser_of(ann).post(path, follow=True).text

    lobby.join_table(ann, hosted.pk)
    end(joined.row)
    assert lobby.open_practice(ann, GAME).is_live


def test_an_events_table_is_neither_refused_nor_counted(set_limits):
    set_limits(open_matches=1)
    cup = Cup(people=2)
    lobby.open_practice(cup.people[0], GAME)
    assert len(cup.start().running) == 1
    assert lobby.open_practice(cup.people[1], GAME).is_live


def test_an_event_takes_so_many_entrants_by_every_way_in(set_limits):
    set_limits(entrants_an_event=3)
    cup = Cup(people=3, max_entrants=2)
    by_organizer = (cup.organizer, cup.id)
    assert refused(entering.join_event, person(), cup.id) == "too_many_entrants"
    assert refused(admissions.add_entrant, *by_organizer, "Walk-in") == "too_many_entrants"
    assert (
        refused(plan_import, cup.organizer, cup.event, read_entrants("Ana")) == "too_many_entrants"
    )
    assert "this one is full" in browser_of(person()).post(f"{cup.url}join/", follow=True).text
    cup.edit(max_entrants=None)
    assert refused(organizing.add_bots, *by_organizer, "easy", 1) == "too_many_entrants"
    assert len(cup.placed) == 3

    entering.withdraw_from_event(cup.people[0], cup.id)
    assert not entering.join_event(person(), cup.id).is_waiting


def test_a_partner_needs_no_place_but_splitting_teams_does(set_limits):
    set_limits(entrants_an_event=2)
    cup = Cup(people=2, **IN_TEAMS)
    entering.join_event(person(), cup.id, cup.event.entries.first().invitation)
    assert refused(lambda: cup.edit(options={"teams": False})) == "too_many_entrants"
    assert (cup.event.team_size, len(cup.placed)) == (2, 3)


MAKERS = {
    "events": lambda cup, _: drafts.draft_event(cup.organizer, terms()),
    "ladders": lambda cup, _: create_ladder(cup.organizer, "", GAME, LadderTerms("Ladder")),
    "circuits": lambda cup, _: create_circuit(cup.organizer, cup.event.organization_id, "Tour"),
    "organizations": lambda cup, n: founding.create_organization(
        cup.organizer, f"Club {cup.id} {n}"
    ),
    "invitations": lambda cup, _: invitations.invite_by_link(
        cup.organizer, cup.event.organization_id, "referee"
    ),
    "announcements": lambda cup, _: announce(cup.organizer, cup.id, "Tea"),
}


@pytest.mark.parametrize("things", MAKERS)
def test_one_account_makes_only_so_many_in_a_day(things, set_limits, time):
    cup, other, make = Cup(), Cup(), MAKERS[things]
    time.run(24 * HOUR_MS)
    set_limits(**{f"{things}_a_day": 2})
    make(cup, 1), make(cup, 2)
    time.run(23 * HOUR_MS)
    assert refused(make, cup, 3) == f"too_many_{things}"
    make(other, 1)
    time.run(HOUR_MS)
    make(cup, 3)


def test_a_clone_counts_as_an_event_even_once_it_is_deleted(set_limits):
    set_limits(events_a_day=2)
    cup = Cup()
    drafts.delete_draft(cup.organizer, drafts.clone_event(cup.organizer, cup.id).pk)
    assert refused(drafts.clone_event, cup.organizer, cup.id) == "too_many_events"


def test_the_forms_say_why(set_limits):
    owner = person()
    club, browser = founding.create_organization(owner, "Club"), browser_of(owner)
    set_limits(organizations_a_day=1, invitations_a_day=1, circuits_a_day=1)
    forms = {
        "organizations": (reverse("organization-create"), {"name": "Another"}),
        "invitations": (reverse("organization-invite", args=[club.slug]), {"role": "referee"}),
        "circuits": (reverse("circuit-create", args=[club.slug]), {"name": "Tour"}),
    }
    for things, (path, typed) in forms.items():
        browser.post(path, typed)
        assert f"You can make 1 {things} a day" in browser.post(path, typed, follow=True).text
