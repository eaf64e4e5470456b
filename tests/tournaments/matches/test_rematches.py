from functools import partial

import pytest

from games.refusal import Refusal
from tests.frontend.api.program import Program
from tests.support.matches import StoredTable
from tests.support.racing import race
from tests.tournaments.events.cup import person, refused
from tournaments.core import clock
from tournaments.matches import hosting, listings, lobby, play
from tournaments.matches.models import Match, Presence, Seat
from tournaments.matches.rematches import answers_to, decline_rematch, open_rematch
from tournaments.players.guests import create_guest

pytestmark = pytest.mark.django_db

RESIGN = {"type": "resign"}


@pytest.fixture
def ended(time, monkeypatch):
    """Gives a match between accounts that is over, and its players."""
    monkeypatch.setattr("tests.support.matches.create_guest", person)

    def play_out(seats="pp", game="hummingbirds", **options):
        table = StoredTable(game, seats, **options).start(time)
        for seat in table.players:
            if table.row.is_live:
                table.act(seat, RESIGN)
        return table.id, *table.players.values()

    return play_out


def seated(match):
    return [seat.player for seat in match.seats.select_related("player")]


def answers(match):
    return list(answers_to(Match.objects.get(pk=match.pk)).values())


def page(client, player, path):
    client.force_login(player.user)
    return client.get(path).text


def test_an_offer_seats_nobody_but_its_maker_and_the_bots(ended):
    match_id, ana, ben, bot = ended("ppb")
    playing = lobby.open_casual_table(ben, bot.seats.get().match.rules, ["me", "bot:easy"], {})
    rematch = open_rematch(ana, match_id)
    assert set(seated(rematch)) == {ana, bot, None}
    assert listings.running_match_of(ben) == playing
    assert play.attend_match(ben, rematch.pk)["seat"] is None
    assert answers(rematch) == ["accepted", "asked"]

    decline_rematch(ana, match_id)
    assert not Seat.objects.filter(match=rematch, player=ben).exists()


@pytest.mark.django_db(transaction=True)
def test_all_who_ask_for_a_rematch_get_the_same_table(time):
    table = StoredTable(pace="fast").start(time)
    with pytest.raises(Refusal, match="Finish this match first"):
        open_rematch(table.players[1], table.id)
    table.act(1, RESIGN)
    with pytest.raises(Refusal, match="Only those who played"):
        open_rematch(create_guest(), table.id)

    first, second = race(*[partial(open_rematch, one, table.id) for one in table.players.values()])
    assert first == second
    assert (set(seated(first)), first.options["pace"]) == (set(table.players.values()), "fast")


def test_partners_stay_partners_in_whatever_order_they_accept(ended):
    match_id, *players = ended("pppp", "bee-careful", teams=True)
    for player in (players[1], players[0], players[3], players[2]):
        rematch = open_rematch(player, match_id)
    again = seated(rematch)
    assert again[again.index(players[0]) - 2] == players[2]


def test_the_seat_is_kept_from_strangers_and_bots_until_the_offer_lapses(ended, time, client):
    match_id, ana, ben = ended()
    rematch = open_rematch(ana, match_id)
    assert refused(lobby.join_table, person(), rematch.pk) == "table_full"
    hosting.fill_with_bots(ana, rematch, "easy")
    assert (None in seated(rematch), list(listings.open_tables())) == (True, [])
    assert "wants a rematch" in page(client, ben, f"/matches/{match_id}/result/")
    assert ben.name not in page(client, person(), rematch.get_absolute_url())

    time.run(120_000)
    assert "did not answer in time" in page(client, ana, rematch.get_absolute_url())
    assert "the offer has run out" in page(client, ben, f"/matches/{match_id}/result/")
    hosting.fill_with_bots(ana, rematch, "easy")
    with pytest.raises(Refusal, match="too late for this rematch"):
        open_rematch(ben, match_id)


def test_a_no_is_shown_and_is_not_asked_again(ended, time, client):
    match_id, ana, ben, cy = ended("ppp")
    rematch = open_rematch(ana, match_id)
    decline_rematch(ben, match_id)
    assert "said no to the rematch" in page(client, ana, rematch.get_absolute_url())
    time.run(120_000)
    assert answers(rematch) == ["accepted", "declined", "lapsed"]
    assert answers(open_rematch(ana, match_id)) == ["accepted", "declined", "asked"]
    assert cy not in seated(rematch)


def test_a_withdrawal_is_shown(ended, client):
    match_id, ana, ben = ended()
    open_rematch(ana, match_id)
    decline_rematch(ana, match_id)
    assert "no longer offers a rematch" in page(client, ben, f"/matches/{match_id}/result/")


def test_an_offer_stands_only_while_its_maker_is_at_the_table(ended, time, client):
    match_id, ana, ben = ended()
    rematch = open_rematch(ana, match_id)
    seat = rematch.seats.get(player=ana).number
    Presence.objects.create(match=rematch, seat=seat, node="web", until=clock.now())
    assert "wants a rematch" in page(client, ben, f"/matches/{match_id}/result/")
    time.run(3_000)
    assert "no longer offers a rematch" in page(client, ben, f"/matches/{match_id}/result/")
    said = Program.of(ben).get(f"matches/{match_id}/rematch/").json()["answers"]
    assert [one["answer"] for one in said] == ["accepted", "withdrawn"]
    Presence.objects.filter(match=rematch).update(until=clock.now())
    assert "wants a rematch" in page(client, ben, f"/matches/{match_id}/result/")


def test_the_replay_shows_an_offer_and_its_answer(ended, client):
    match_id, ana, ben = ended()
    replay = f"/matches/{match_id}/replay/"
    open_rematch(ana, match_id)
    assert "wants a rematch" in page(client, ben, replay)
    assert client.post(f"/matches/{match_id}/rematch/decline/", {"stay": "replay"}).url == replay
    assert "said no to the rematch" in page(client, ana, replay)


def test_a_rematch_survives_second_thoughts(ended):
    match_id, ana, ben, _ = ended("ppp")
    first = open_rematch(ana, match_id)
    decline_rematch(ben, match_id)
    assert open_rematch(ben, match_id) == first
    decline_rematch(ana, match_id)
    assert hosting.is_host(ben, first)
    assert open_rematch(ana, match_id) == first
    assert set(seated(first)) == {ana, ben, None}

    for player in (ana, ben):
        decline_rematch(player, match_id)
    assert open_rematch(ben, match_id) != first


def test_a_program_offers_follows_and_accepts(ended):
    match_id, ana, ben = ended()
    path = f"matches/{match_id}/rematch/"
    assert Program.of(ben).get(path).status_code == 204
    offered = Program.of(ana).post(path).json()
    assert sorted(seat["status"] for seat in offered["seats"]) == ["expected", "open"]
    assert Program.of(ben).get(path).json() == {
        "id": offered["id"],
        "status": "waiting",
        "answers": [
            {"player": ana.pk, "answer": "accepted"},
            {"player": ben.pk, "answer": "asked"},
        ],
    }
    accepted = Program.of(ben).post(path).json()
    assert (accepted["id"], accepted["seat"]) == (offered["id"], 3 - offered["seat"])
