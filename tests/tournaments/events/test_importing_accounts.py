"""A line "@name" in a list does what it does when it is typed by hand."""

from dataclasses import replace

import pytest

from tests.tournaments.events.cup import IN_TEAMS, Cup, person, refused, told
from tournaments.entrant_lists.reading import read_entrants
from tournaments.events.actions.entrants.answers import accept_invitation, decline_invitation
from tournaments.events.actions.entrants.import_plan import plan_import
from tournaments.events.actions.entrants.importing import import_entrants
from tournaments.events.entries.entry_invitations import KIND

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def outcomes_of(cup, text):
    listed = read_entrants(text)
    seen = plan_import(cup.organizer, cup.event, listed).digest
    plan = import_entrants(cup.organizer, cup.id, listed, seen=seen)
    return [one.outcome for one in sorted(plan.verdicts, key=lambda one: one.line)]


def test_an_account_is_invited_once_and_takes_no_place():
    cup, ana = Cup(people=1, max_entrants=3), person("ana")
    text = f"@ANA\n@nobody\n@{cup.people[0].name}\n@{cup.organizer.name}\nAna\nBo"
    assert outcomes_of(cup, text) == ["invited", "problem", "entered", "new", "new", "waitlist"]
    assert outcomes_of(cup, text) == ["entered", "problem", *["entered"] * 4]
    assert told(KIND) == [ana]
    assert cup.organizer in cup.placed
    assert ana not in cup.placed + cup.waiting
    decline_invitation(ana, cup.id, ana.pk)
    assert outcomes_of(cup, "@ana") == ["problem"]


def test_the_invited_find_their_partners():
    cup, people = Cup(**IN_TEAMS), [person(name) for name in ("ana", "bo", "cy")]
    outcomes_of(cup, "Name,Team\n@ana,Red\nDi,Red\n@bo,Blue\n@cy,Blue")
    for one in people:
        accept_invitation(one, cup.id, one.pk)
    assert [team.name for team in cup.record.roster.values()] == ["Di & ana", "bo & cy"]


def test_a_list_is_no_way_round_the_limit_on_invitations(settings):
    settings.LIMITS = replace(settings.LIMITS, invitations_a_day=2)
    cup, names = Cup(), [f"@{person().name}" for _ in range(3)]
    assert refused(outcomes_of, cup, "\n".join(names)) == "too_many_invitations"
    assert outcomes_of(cup, names[0]) == ["invited"]
    assert refused(outcomes_of, cup, "\n".join(["Di", *names[1:]])) == "too_many_invitations"
    assert (cup.placed, len(told(KIND))) == ([], 1)
