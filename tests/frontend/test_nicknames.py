"""Giving a name to sit down, and being found by one."""

import pytest
from django.test import Client

from games.registry import get_game
from tests.frontend.api.program import Program, error
from tests.tournaments.events.cup import Cup, person, refused
from tournaments.events.actions.entrants import admissions
from tournaments.matches import lobby
from tournaments.players.accounts import rename_player
from tournaments.players.finding import account_named
from tournaments.players.guests import create_guest
from tournaments.players.models import Player

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def table_of(host):
    return lobby.open_casual_table(host, get_game("beesmart"), ["me", "open", "open"], {})


def names_at(match):
    return sorted(seat.name for seat in match.seats.exclude(player=None))


def test_a_guest_who_has_practised_can_give_a_name_at_a_table_and_at_an_event():
    table, cup = table_of(create_guest("Bo")), Cup()
    for page, name in ((table.get_absolute_url(), "Ana"), (cup.url, "Cy")):
        browser = Client()
        assert browser.post("/games/beesmart/practice/").status_code == 302
        assert 'name="name"' in browser.get(page).text
        browser.post(f"{page}join/", {"name": name})
    assert (names_at(table), [one.name for one in cup.placed]) == (["Ana", "Bo"], ["Cy"])


def test_two_guests_cannot_have_one_name_at_a_table():
    table, second = table_of(create_guest("Ana")), Program.guest("ANA")
    join = f"matches/{table.pk}/join/"
    assert error(second.post(join)) == (409, "name_taken")
    assert second.post(join, {"name": "Ana B"}).status_code == 200
    assert error(second.patch("me/", {"name": "ana"})) == (409, "name_taken")
    assert names_at(table) == ["Ana", "Ana B"]


def test_a_made_up_name_that_is_taken_is_changed_without_a_word():
    table = table_of(create_guest("Sunny Wren"))
    lobby.join_table(create_guest("Sunny Wren"), table.pk)
    assert len(set(names_at(table))) == 2


def test_an_account_is_found_by_the_name_that_pages_show_and_a_guest_is_not():
    ana = person("hb1987")
    rename_player(ana, "Ana Silva")
    create_guest("Bo King")
    for typed in ("Ana Silva", " ana  silva", "@Ana Silva", "HB1987", "@hb1987"):
        assert account_named(typed) == ana
    assert [account_named(typed) for typed in ("Ana", "Bo King", "@", "\0")] == [None] * 4
    cup = Cup()
    assert admissions.add_entrant(cup.organizer, cup.id, "@Ana Silva").player == ana


def test_a_name_that_a_ban_hides_finds_nobody_and_a_shared_one_is_not_guessed():
    ana, other = person("one"), person("two")
    rename_player(ana, "Ana")
    other.name = "Ana"  # As the first release allowed.
    other.save()
    assert refused(account_named, "Ana") == "bad_username"
    Player.objects.filter(name="Ana").update(name="Banned player", withheld_name="Ana")
    assert account_named("Ana") is None
