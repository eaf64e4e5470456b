import json

import pytest
from django.test import Client

from frontend.api.match_shapes import StateSerializer
from games.chance import Chance
from games.registry import get_game
from tests.frontend.api.program import Program, error
from tests.support.matches import StoredTable
from tournaments.matches.journal import decode_entries
from tournaments.matches.models import Match
from tournaments.matches.referee.apply import replay
from tournaments.matches.referee.state import Kind, Terms
from tournaments.players.tokens import issue_token

pytestmark = pytest.mark.django_db


def test_two_programs_open_join_and_play_a_match(time):
    ana, ben = Program.guest(), Program.guest("Ben")
    wanted = {"game": "bee-careful", "seats": ["me", "open"], "options": {"pace": "fast"}}
    opened = ana.post("matches/", wanted)
    assert (opened.status_code, opened.json()["status"]) == (201, "waiting")
    assert set(opened.json()) == set(StateSerializer().fields)
    path = f"matches/{opened.json()['id']}/"
    assert ben.post(f"{path}join/").json()["seat"] == 3 - opened.json()["seat"]
    assert error(Program.guest("Cy").post(f"{path}join/")) == (409, "table_full")
    assert ana.get(path).json()["status"] == "waiting"
    assert ben.get(path).json()["status"] == "playing"

    first = ana if opened.json()["seat"] == 1 else ben
    state = first.get(path).json()
    move = {"id": "one", "turn": state["turn"], "action": state["legal"][0]}
    ack = {"type": "ack", "id": "one", "seq": state["seq"] + 1}
    assert [first.post(f"{path}actions/", move).json() for _ in range(2)] == [ack, ack]
    assert error(first.post(f"{path}actions/", {**move, "id": "two"})) == (409, "stale_turn")
    assert error(first.post(f"{path}actions/", [])) == (409, "malformed")
    watched = Program().get(path).json()
    assert (watched["seq"], watched["seat"], watched["legal"]) == (ack["seq"], None, [])


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"game": "chess"}, "unknown_game"),
        ({"game": None}, "invalid"),
        ({"seats": ["me"]}, "bad_seats"),
        ({"seats": ["me", "me"]}, "bad_seats"),
        ({"seats": ["me", "you"]}, "bad_seats"),
        ({"seats": ["me"] + ["open"] * 5}, "bad_seats"),
        ({"seats": ["me", "bot:genius"]}, "unknown_bot"),
        ({"seats": "me"}, "invalid"),
        ({"options": {"pace": "glacial"}}, "bad_option"),
        ({"options": {"teams": True}}, "bad_option"),
        ({"options": []}, "invalid"),
    ],
)
def test_a_table_that_cannot_be_is_refused_with_the_cause(change, code):
    wanted = {"game": "beesmart", "seats": ["me", "open"], **change}
    assert error(Program.guest().post("matches/", wanted)) == (400, code)
    assert not Match.objects.exists()


@pytest.mark.parametrize(
    "body", [{}, {"name": " "}, {"name": "x" * 41}, {"name": "a\0"}, "{", "[" * 9_000]
)
def test_a_guest_needs_a_sound_name(body):
    assert error(Program().post("guests/", body))[0] == 400


def test_errors_about_the_caller_and_the_address():
    assert error(Program().post("matches/", {})) == (401, "not_authenticated")
    assert error(Program("wrong").get("matches/aaaaaaaaaaaa/")) == (401, "bad_token")
    for path in ("matches/aaaaaaaaaaaa/", "matches/1/", "nothing"):
        assert error(Program().get(path)) == (404, "not_found")
    assert error(Program().get("guests/")) == (405, "method_not_allowed")


def test_a_browsers_session_works_but_only_with_its_csrf_token():
    browser = Client(enforce_csrf_checks=True)
    browser.get("/")
    csrf = {"X-CSRFToken": browser.cookies["csrftoken"].value}
    browser.post("/games/beesmart/play/", headers=csrf)
    path = f"/api/v1/matches/{Match.objects.get().pk}/"
    assert browser.get(path).json()["seat"]
    resign = {"data": {"id": "a", "action": {"type": "resign"}}, "content_type": "application/json"}
    assert error(browser.post(f"{path}actions/", **resign))[0] == 403
    assert browser.post(f"{path}actions/", headers=csrf, **resign).status_code == 200


def test_the_log_opens_at_the_end_and_is_enough_to_replay_the_match(time):
    table = StoredTable().start(time)
    player = Program(issue_token(table.players[1]))
    for secret in ("log", "replay", "review"):
        assert error(player.get(f"matches/{table.id}/{secret}/")) == (409, "still_playing")
    table.act(1, table.state(1)["legal"][0])
    table.act(2, {"type": "resign"})

    log = Program().get(f"matches/{table.id}/log/").json()
    terms = Terms(
        game=get_game(log["game"], log["rules_version"]),
        seats=len(log["seats"]),
        options=log["options"],
        chance=Chance(log["seed"]),
        kind=Kind(log["kind"]),
        opened_at=log["opened_at"],
        clock_rate=log["clock_rate"],
    )
    *_, last = replay(terms, decode_entries(json.dumps(log["entries"])))
    assert terms.game.view(last.play, None) == table.state()["view"]
    frames = Program().get(f"matches/{table.id}/replay/").json()["frames"]
    assert frames[-1]["result"] == table.state()["result"]


def test_the_draws_of_a_review_follow_from_the_seed():
    ana, table = Program.guest(), {"game": "beesmart", "seats": ["me", "bot:easy"]}
    path = f"matches/{ana.post('matches/', table).json()['id']}/"
    assert ana.get(path).json()["status"] == "playing"
    ana.post(f"{path}actions/", {"id": "a", "action": {"type": "resign"}})
    chance, draws = Chance(ana.get(path).json()["seed"]), ana.get(f"{path}review/").json()["draws"]
    redrawn = [chance.draw(one["stream"], one["index"], one["sides"]) for one in draws]
    assert [one["value"] for one in draws] == redrawn != []
