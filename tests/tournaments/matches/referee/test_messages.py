import hashlib
import json

from tests.tournaments.matches.referee.table import PASS, Table, garden, meadow


def test_the_seeds_hash_is_shown_from_the_start_and_the_seed_after_the_end():
    table = garden()
    seed, promised = table.terms.chance.seed, table.message()["seed_hash"]
    assert seed not in json.dumps([table.message(seat) for seat in (None, 1, 2)])
    table.resign(1)
    assert hashlib.sha256(table.message()["seed"].encode()).hexdigest() == promised


def test_nothing_in_a_message_tells_how_long_hummingbirds_has_run():
    quick, slow = garden(), garden()
    for turn in range(140):
        slow.wait(6_400)  # Until the last seconds of the fifteen minutes.
        for table in (quick, slow):
            table.act(turn % 2 + 1, PASS)
        for seat in (None, 1, 2):
            assert quick.message(seat) == slow.message(seat)
    assert slow.state.status == "playing"


def test_a_displaced_players_extra_time_is_not_shown_to_others():
    table = meadow("ppp")
    table.wait(14_500)
    table.act(1, {"type": "place", "tile": 4})
    table.act(2, {"type": "place", "tile": 4})
    assert table.message(2)["happened"] == [{"type": "displaced", "tile": 4}]
    assert table.message(2)["ms_left"] == 2_000
    assert (table.message()["happened"], table.message()["ms_left"]) == ([], 500)


def test_only_an_asked_seat_has_legal_moves():
    table = garden()
    assert [bool(table.message(seat)["legal"]) for seat in (1, 2, None)] == [True, False, False]


def test_a_waiting_table_has_no_view_and_no_turn():
    message = Table("beesmart", "po").message(1)
    assert (message["view"], message["turn"], message["ms_left"]) == (None, None, None)
    assert [seat["status"] for seat in message["seats"]] == ["present", "open"]


def test_each_wrong_move_has_its_own_code():
    table = garden()
    first_turn = table.message()["turn"]
    assert table.refusal(2, PASS) == "not_your_turn"
    assert table.refusal(1, {"type": "fly"}) == "illegal"
    table.act(1, PASS)
    assert table.refusal(2, PASS, turn=first_turn) == "stale_turn"
