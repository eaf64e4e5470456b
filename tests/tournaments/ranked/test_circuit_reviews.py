"""A closed circuit's trophies follow final ranks that change without a new result."""

import pytest

from tests.tournaments.events.cup import Cup
from tests.tournaments.ranked.test_circuits import circuit_for, trophies
from tournaments.events.driver.final_ranks import RANKED_TASK
from tournaments.events.models import Seeding
from tournaments.formats.facts import Status
from tournaments.ranked.circuits.organizing import close_circuit
from tournaments.ranked.circuits.podiums import follow_final_ranks

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def test_a_disqualification_after_the_end_passes_the_circuits_trophy_on(
    nudges, django_capture_on_commit_callbacks
):
    cup = Cup({"format": "round-robin"}, people=3)
    circuit = circuit_for(cup)
    cup.start().play_out()
    close_circuit(cup.organizer, circuit.pk)
    assert trophies() == {cup.people[0].pk: 1, cup.people[1].pk: 2}

    Seeding.objects.filter(entry=cup.entries[0]).update(closing_status=Status.DISQUALIFIED)
    with django_capture_on_commit_callbacks(execute=True):
        cup.advance()
    assert (RANKED_TASK, cup.id) in nudges
    follow_final_ranks(cup.id)
    assert trophies() == {cup.people[1].pk: 1}
