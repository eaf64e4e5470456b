import pytest

from tests.frontend.api.program import Program, error
from tests.support.rated import members
from tests.tournaments.events.cup import Cup
from tests.tournaments.ranked.ladders.club import in_hours
from tests.tournaments.ranked.queue.queueing import DUEL, TEAMS
from tournaments.ranked.queue.driver import run_queue

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "nudges")]
anyone = Program()


def test_two_programs_queue_confirm_and_are_seated_and_a_leaver_cools_down():
    programs = ann, _ = [Program.of(one) for one in members("ann", "bob")]
    for one in programs:
        assert one.post("queues/join/", {"queues": [DUEL]}).json()["ticket"]["queues"] == [DUEL]
    duel = next(one for one in anyone.listed("queues/") if one["key"] == DUEL)
    assert [one["player"]["name"] for one in duel["waiting"]] == ["ann", "bob"]
    run_queue()
    for one in programs:
        check = one.get("queues/status/").json()["ticket"]["ready_check"]["id"]
        assert one.post("queues/confirm/", {"ready_check": check}).json()["ticket"]["has_confirmed"]
    run_queue()
    match = ann.get("queues/status/").json()["match"]
    assert [one.get(f"matches/{match}/").json()["status"] for one in programs][-1] == "playing"

    ann.post(f"matches/{match}/actions/", {"id": "a", "action": {"type": "resign"}})
    assert ann.get("queues/status/").json()["cooldown"]["fault"] == "left"
    assert error(ann.post("queues/again/", {"match": match})) == (409, "cooldown")
    assert programs[1].post("queues/again/", {"match": match}).json()["ticket"]["queues"] == [DUEL]


def test_a_partner_is_invited_and_accepts():
    ann, bob = map(Program.of, members("ann", "bob"))
    ann.post("queues/join/", {"queues": [TEAMS], "partner": "bob"})
    (inviter,) = bob.get("queues/status/").json()["invited_by"]
    accepted = bob.post(f"queues/invitations/{inviter['id']}/accept/").json()
    assert (accepted["ticket"]["partner"], accepted["invited_by"]) == (inviter, [])
    assert bob.post("queues/leave/").json()["ticket"] is None


def test_a_partner_declines():
    ann, bob = map(Program.of, members("ann", "bob"))
    ann.post("queues/join/", {"queues": [TEAMS], "partner": "bob"})
    (inviter,) = bob.get("queues/status/").json()["invited_by"]
    declined = bob.post(f"queues/invitations/{inviter['id']}/decline/").json()
    assert (declined["ticket"], declined["invited_by"]) == (None, [])


def test_a_ladder_from_its_making_to_its_close():
    people = members("host", "ann", "bob")
    host, ann, bob = map(Program.of, people)
    made = host.post("ladders/", {"name": "Club", "game": "beesmart", "play_days": 20}).json()
    path = f"ladders/{made['id']}/"
    assert made["organization"].keys() == {"slug", "name"}
    changed = host.patch(path, {"options": {"pace": "fast"}}).json()
    assert changed == made | {"options": made["options"] | {"pace": "fast"}}
    assert ann.post(f"{path}join/").json()["my_place"] == 1
    host.post(f"{path}rungs/", {"username": "bob"})
    assert bob.post(f"{path}join/").json()["my_place"] == 2
    assert bob.listed(f"{path}rungs/", "can_challenge") == [True, False]

    offer = {"defender": people[1].pk, "times": [in_hours(24).times[0].isoformat()]}
    challenge = f"{path}challenges/{bob.post(f'{path}challenges/', offer).json()['id']}/"
    assert anyone.get(challenge).json()["offer"] is None
    (offered,) = ann.get(challenge).json()["offer"]["times"]
    assert ann.post(f"{challenge}accept/", {"time": offered}).json()["starts_at"] == offered
    assert "BEGIN:VEVENT" in anyone.get(f"{challenge}calendar.ics").text
    assert ann.post(f"{challenge}concede/").json()["winner"] == people[2].pk
    assert [one["name"] for one in anyone.listed(f"{path}rungs/", "player")] == ["bob", "ann"]

    assert bob.post(f"{path}vacation/", {"days": 3}).json()["days_left"] == 25
    host.post(f"{path}rungs/{people[1].pk}/move/", {"place": 1, "reason": "A mistake"})
    assert anyone.listed(f"{path}moves/", "kind") == ["placed", "won", "joined", "joined"]
    host.post(f"{path}close/")
    assert anyone.listed("ladders/?is_open=false", "id") == [made["id"]]


def test_a_circuit_adds_up_its_events_and_a_private_one_hides_them():
    cup = Cup({"format": "swiss", "rounds": 1}, people=2, visibility="unlisted")
    cup.start()
    cup.play_out()
    host, slug = Program.of(cup.organizer), cup.event.organization.slug
    made = host.post(f"organizations/{slug}/circuits/", {"name": "Winter", "best_results": 3})
    path = f"circuits/{made.json()['id']}/"
    assert error(host.post(f"{path}add-event/", {"event": cup.id})) == (409, "hidden_event")
    assert host.patch(path, {"is_public": False}).json() == made.json() | {"is_public": False}
    host.post(f"{path}add-event/", {"event": cup.id})
    assert error(anyone.get(f"{path}standings/")) == (404, "not_found")
    assert anyone.listed(f"organizations/{slug}/circuits/") == []

    first, second = Program.of(cup.people[0]).listed(f"{path}standings/")
    assert (first["total"], second["total"], first["counted"][0]["event"]) == (40, 10, cup.id)
    host.patch(path, {"is_public": True})
    assert anyone.listed(f"{path}events/") == anyone.listed(f"{path}standings/") == []
