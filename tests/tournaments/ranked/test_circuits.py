from datetime import timedelta

import pytest
from django.urls import reverse

from frontend.pages.organize.setup.event_form import EventForm
from tests.frontend.events.test_event_form import submit
from tests.tournaments.events import deciding
from tests.tournaments.events.cup import IN_TEAMS, KNOCKOUT, Cup, person, refused, terms
from tests.tournaments.events.deciding import disqualify
from tournaments.core import clock
from tournaments.events.actions.entrants import entering
from tournaments.events.actions.setup import organizing, recurring
from tournaments.events.actions.setup.stored_terms import terms_of
from tournaments.events.models import Event
from tournaments.events.reads.scoresheets import SideScore
from tournaments.events.settings.terms import BadTerm
from tournaments.matches.models import Result
from tournaments.matches.settling import settle_results
from tournaments.organizations.models import AuditEntry
from tournaments.organizations.roles import personal_organization
from tournaments.ranked.circuits import formula, listings, podiums
from tournaments.ranked.circuits.formula import Finisher
from tournaments.ranked.circuits.organizing import (
    add_event,
    close_circuit,
    create_circuit,
    remove_event,
    reopen_circuit,
)
from tournaments.ranked.circuits.table import table_of
from tournaments.ratings.models import Trophy
from workers.matches import RESULT_LISTENERS

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "nudges")]
ONE_ROUND = {"format": "swiss", "rounds": 1}


def circuit_for(cup, **settings):
    circuit = create_circuit(cup.organizer, cup.event.organization_id, "Winter", **settings)
    add_event(cup.organizer, circuit.pk, cup.id)
    return circuit


def totals(circuit):
    return {row.player_id: row.total for row in table_of(circuit)}


def trophies():
    return dict(Trophy.objects.filter(kind="circuit").values_list("player", "rank"))


def next_of(cup):
    """Cancels the latest of the series, which brings the next."""
    series = cup.event.recurrence.events.order_by("occurrence")
    organizing.cancel_event(cup.organizer, series.last().pk)
    recurring.create_next(cup.event.recurrence_id)
    return series.last()


def test_points_grow_with_the_field_and_ties_share_them():
    assert [formula.points_for(place, place, 8) for place in (1, 2, 4, 8)] == [100, 70, 40, 10]
    assert formula.points_for(1, 1, 16) == 130
    assert formula.points_for(1, 2, 8) == 85


def test_the_best_results_count_and_equal_totals_share_a_rank():
    duel = [Finisher(1, [1]), Finisher(2, [2])]
    events = {"a": duel, "b": duel, "c": [Finisher(3, [2, 3]), Finisher(9, [1])]}
    rows = formula.add_up(events, best=1)
    assert [(row.rank, row.total, len(row.dropped)) for row in rows] == [
        (1, 40, 2),
        (1, 40, 2),
        (1, 40, 0),
    ]
    assert [row.total for row in formula.add_up(events, best=None)] == [90, 60, 40]


def test_bots_no_shows_and_the_disqualified_get_nothing_and_add_nothing():
    cup = Cup({"format": "round-robin"}, people=4, bots=2)
    circuit = circuit_for(cup)
    cup.start()
    assert totals(circuit) == {}
    cup.play_out(absent=[cup.entries[3]])
    disqualify(cup.organizer, cup.id, cup.entries[2], "Cheating")
    cup.advance()
    assert totals(circuit) == {cup.people[0].pk: 40, cup.people[1].pk: 10}


def test_a_correction_moves_the_table_and_a_closed_circuits_trophies():
    cup = Cup(KNOCKOUT, people=2)
    circuit, (ana, ben) = circuit_for(cup), cup.people
    (final,) = cup.start().running
    assert refused(close_circuit, cup.organizer, circuit.pk) == "still_running"
    cup.play_out()
    close_circuit(cup.organizer, circuit.pk)
    circuit.refresh_from_db()
    assert trophies() == {ana.pk: 1}

    sheet = [SideScore((int(entry == cup.entries[1]),)) for entry in final.sides]
    change = (cup.organizer, cup.id, final.match_id, sheet, 1)
    token = deciding.preview_correction(*change).token
    deciding.correct_result(*change, reason="Swapped", token=token)
    assert totals(circuit) == {ben.pk: 40, ana.pk: 10}
    assert len(list(podiums.differences())) == 1
    settle_results(Result.objects.current(), RESULT_LISTENERS)
    circuit.refresh_from_db()
    assert circuit.due_at == clock.now()
    podiums.review_podium(circuit.pk)
    assert (trophies(), list(podiums.differences())) == ({ben.pk: 1}, [])

    assert refused(remove_event, cup.organizer, circuit.pk, cup.id) == "circuit_closed"
    reopen_circuit(cup.organizer, circuit.pk)
    assert trophies() == {}
    logged = AuditEntry.objects.filter(action__startswith="circuit-").order_by("pk")
    assert [one.action[8:] for one in logged] == ["created", "joined", "closed", "reopened"]


def test_a_series_joins_by_itself_until_the_circuit_closes():
    cup = Cup(repeats="weekly")
    circuit = circuit_for(cup)
    second, third = next_of(cup), next_of(cup)
    remove_event(cup.organizer, circuit.pk, cup.id)
    fourth = next_of(cup)
    assert list(listings.events_of(circuit)) == [second, third, fourth]
    close_circuit(cup.organizer, circuit.pk)
    next_of(cup)
    assert list(listings.events_of(circuit)) == [second, third]


def test_games_take_turns_with_their_shared_options():
    cup = Cup(repeats="weekly", rotation=["hummingbirds", "bee-careful"], options={"pace": "fast"})
    events = [cup.event, next_of(cup), next_of(cup), next_of(cup)]
    assert len({event.game for event in events[:3]}) == 3
    assert (events[3].game, events[3].options) == (events[0].game, events[0].options)
    assert {event.options["pace"] for event in events} == {"fast"}


@pytest.mark.parametrize(
    ("stage", "changes", "reason"),
    [({"table_size": 5}, {}, "seats at most 4"), ({}, IN_TEAMS, "has no such teams")],
)
def test_a_game_that_does_not_fit_is_refused_with_the_reason(stage, changes, reason):
    wanted = terms(ONE_ROUND | stage, repeats="weekly", rotation=["hummingbirds"], **changes)
    with pytest.raises(BadTerm, match=f"Hummingbirds.*{reason}"):
        organizing.create_event(person(), wanted)


def test_only_its_organizers_change_it_and_only_with_their_own_events():
    cup, other = Cup(), Cup()
    circuit = circuit_for(cup)
    assert refused(close_circuit, other.organizer, circuit.pk) == "not_organizer"
    assert refused(add_event, cup.organizer, circuit.pk, other.id) == "no_such_event"
    assert refused(add_event, cup.organizer, circuit.pk, "\0") == "no_such_event"
    second = create_circuit(cup.organizer, circuit.organization_id, "Second")
    assert refused(add_event, cup.organizer, second.pk, cup.id) == "in_another"
    too_many = (cup.organizer, circuit.organization_id, "Third", "", 10**12)
    assert refused(create_circuit, *too_many) == "bad_best_results"


def test_an_event_that_is_hidden_later_leaves_no_trace_in_a_public_circuit(client):
    cup = Cup(KNOCKOUT, people=2)
    circuit = circuit_for(cup)
    cup.edit(visibility="unlisted")
    cup.start().play_out()
    page = client.get(circuit.get_absolute_url()).text
    assert not any(secret in page for secret in (cup.id, cup.event.name, cup.people[0].name))
    assert refused(add_event, cup.organizer, circuit.pk, cup.id) == "hidden_event"


def test_a_private_circuit_is_for_the_entrants_of_its_hidden_events(client):
    cup = Cup(KNOCKOUT, people=2, visibility="unlisted")
    circuit = circuit_for(cup, is_public=False)
    cup.start().play_out()
    later = organizing.create_event(cup.organizer, terms(name="Later", visibility="unlisted"))
    add_event(cup.organizer, circuit.pk, later.pk)
    client.force_login((newcomer := person()).user)
    assert client.get(circuit.get_absolute_url()).status_code == 404
    assert "Winter" not in client.get(circuit.organization.get_absolute_url()).text
    entering.join_event(newcomer, later.pk)
    page = client.get(circuit.get_absolute_url()).text
    assert "A private event: 1st of 2" in page
    assert cup.id not in page
    close_circuit(cup.organizer, circuit.pk)
    assert trophies() == {}


def test_the_setup_form_chooses_the_circuit_and_the_rotation(client):
    organizer = person()
    circuit = create_circuit(organizer, personal_organization(organizer).pk, "Winter")
    client.force_login(organizer.user)
    path = reverse("event-create", args=["beesmart"])
    start = f"{clock.now() + timedelta(days=2):%Y-%m-%d}T12:00"
    chosen = {"name": "Cup", "starts_at": start, "circuit": circuit.pk, "rotation": "hummingbirds"}
    assert "only if it repeats" in submit(client, path, chosen).text
    submit(client, path, chosen | {"repeats": "weekly"})
    event = Event.objects.get()
    assert (listings.circuit_of(event.pk), event.rotation) == (circuit, ["hummingbirds"])
    form = EventForm(terms_of(event))
    submit(client, reverse("event-edit", args=[event.pk]), {"circuit": ""}, form)
    assert listings.circuit_of(event.pk) is None
