import pytest

from games.refusal import Refusal
from games.registry import get_game
from tests.frontend.api.program import Program, error
from tests.tournaments.events.cup import person, refused, told
from tournaments.matches import listings, lobby, play
from tournaments.matches.hosting import fill_with_bots, is_host, reopen_seat
from tournaments.players.guests import create_guest

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def table(*seats, friends=0):
    host, joiners = person(), [person() for _ in range(friends)]
    match = lobby.open_casual_table(host, get_game("beesmart"), ["me", *seats], {})
    for friend in joiners:
        lobby.join_table(friend, match.pk)
    return match, host, *joiners


def seated(match):
    return [seat.player for seat in match.seats.select_related("player")]


def test_only_the_host_fills_a_table_with_bots():
    match, host = table("open", "bot:easy")
    with pytest.raises(Refusal, match="Only the host"):
        fill_with_bots(create_guest(), match, "easy")
    fill_with_bots(host, match, "easy")
    assert len(set(seated(match))) == 3
    assert list(listings.being_played()) == [match]


def test_a_friend_who_is_offline_keeps_the_seat_unless_named_and_is_then_told(client):
    match, host, friend = table("open", "open", friends=1)
    client.force_login(host.user)
    shown = client.post(f"/matches/{match.pk}/bots/", follow=True).text
    assert (friend in seated(match), None in seated(match)) == (True, False)
    assert f"Play without {friend.name}?" in shown

    client.post(f"/matches/{match.pk}/bots/", {"replace": f"{friend.pk} "})
    assert (friend in seated(match), told("seat-lost")) == (False, [friend])
    assert play.show_match(host, match.pk)["status"] == "playing"


def test_a_friend_who_is_back_in_time_cannot_be_replaced():
    match, host, friend = table("open", "open", friends=1)
    play.attend_match(friend, match.pk)
    for path, body in (
        ("bots/", {"level": "easy", "replace": [friend.pk]}),
        ("reopen/", {"player": friend.pk}),
    ):
        reply = Program.of(host).post(f"matches/{match.pk}/{path}", body)
        assert error(reply) == (409, "player_is_here")
    assert (None in seated(match), told("seat-lost")) == (True, [])


def test_the_host_reopens_the_seat_of_a_bot_or_of_someone_who_has_gone():
    match, host, friend = table("open", "bot:easy", friends=1)
    bot = next(player for player in seated(match) if player.is_house_bot)
    assert refused(reopen_seat, friend, match, bot.pk) == "not_host"
    for player in (bot, friend, friend):
        reopen_seat(host, match, player.pk)
    assert (set(seated(match)), told("seat-lost")) == ({host, None}, [friend])

    for player in (friend, person()):
        lobby.join_table(player, match.pk)
    assert [seat["is_bot"] for seat in play.show_match(host, match.pk)["seats"]] == [False] * 3
    fill_with_bots(host, match, "easy", [player.pk for player in seated(match) if player != host])
    assert refused(reopen_seat, host, match, bot.pk) == "already_started"


def test_whoever_joined_first_takes_over_from_a_host_who_stays_away(time, client):
    match, host, first, second = table("open", "open", "open", friends=2)
    play.attend_match(host, match.pk)

    def hosts_after(ms):
        time.run(ms)
        for friend in (first, second):
            play.attend_match(friend, match.pk)
        return [is_host(friend, match) for friend in (first, second)]

    assert hosts_after(119_000) == [False, False]
    assert hosts_after(1_000) == [True, False]
    assert Program.of(first).get(f"matches/{match.pk}/host/").json() == {"is_host": True}
    client.force_login(first.user)
    assert "you are the host now" in client.get(match.get_absolute_url()).text
    fill_with_bots(first, match, "easy", [host.pk])
    assert play.show_match(first, match.pk)["status"] == "playing"


def test_a_host_who_is_off_sending_the_link_keeps_the_table(time):
    match, host = table("open", "open")
    time.run(10 * 60_000)
    lobby.join_table(friend := person(), match.pk)
    time.run(60_000)
    assert refused(fill_with_bots, friend, match, "easy") == "not_host"
    play.attend_match(host, match.pk)
    time.run(90_000)
    assert (is_host(host, match), is_host(friend, match)) == (True, False)


@pytest.mark.parametrize("value", ["x", "-1", "9" * 30])
def test_a_page_refuses_what_is_no_player(value, client):
    match, host = table("open")
    client.force_login(host.user)
    for path, field in (("bots", "replace"), ("reopen", "player")):
        shown = client.post(f"/matches/{match.pk}/{path}/", {field: value}, follow=True).text
        assert "That is not a player at this table" in shown
