"""A guest who signs in to an account that they already have."""

import io

import pytest
from django.core.management import call_command
from django.test import Client

from games.registry import get_game
from tests.frontend.accounts.visits import PASSWORD, become_guest, follow_reset_link, path_in
from tests.support.rated import finish, members, rate_all
from tests.tournaments.events.cup import Cup
from tournaments.core import clock
from tournaments.events.actions.entrants.admissions import add_entrant
from tournaments.events.actions.entrants.entering import check_in, join_event
from tournaments.events.models import Ban, Claim
from tournaments.matches.lobby import join_table, open_casual_table
from tournaments.players.identity import GUEST_KEY, player_of_user
from tournaments.players.models import Player, User

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann():
    return player_of_user(User.objects.create_user("ann", password=PASSWORD))


def join(client, cup):
    client.post(f"/join/{cup.event.join_code}/", {"name": "Ana"})
    return Player.objects.get(pk=client.session[GUEST_KEY])


def sign_in(client, **more):
    form = {"login": "ann", "password": PASSWORD, **more}
    return client.post("/accounts/login/", form, follow=True).text


def seated(match):
    return set(match.seats.filter(has_left=False).values_list("player", flat=True)) - {None}


def test_the_entry_follows_with_its_place_in_line_and_its_check_in(client, ann):
    cup = Cup(max_entrants=2, people=1, check_in_s=7200)
    check_in(join(client, cup), cup.id)
    join_event(*members("later"), cup.id)
    assert "That is not me: I am not Ana" in client.get("/accounts/login/").text

    assert "came with you" in sign_in(client)
    assert (cup.placed, len(cup.waiting)) == ([*cup.people, ann], 1)
    assert list(cup.record.roster.values())[1].is_checked_in
    assert GUEST_KEY not in client.session


def test_it_follows_through_a_forgotten_password_too(client, ann):
    cup = Cup()
    join(client, cup)
    call_command("reset_link", "ann", stdout=(out := io.StringIO()))
    assert "That is not me" in client.get(path_in(out.getvalue()), follow=True).text
    follow_reset_link(path_in(out.getvalue()), client)
    assert cup.placed == [ann]


def test_someone_elses_place_stays_theirs_and_their_card_works_again(client, ann):
    cup = Cup()
    add_entrant(cup.organizer, cup.id, "Bo")
    client.post(link := Claim.objects.get().get_absolute_url())
    (bo,) = cup.placed
    sign_in(client, not_the_guest="on")
    assert cup.placed == [bo]
    assert "Are you" in Client().get(link).text


def test_an_invitation_to_the_account_is_answered_by_the_place(client, ann):
    cup = Cup()
    add_entrant(cup.organizer, cup.id, "@ann")
    join(client, cup)
    sign_in(client)
    assert cup.placed == [ann]
    assert not cup.event.invitations.filter(status="open").exists()


def test_a_wrong_password_moves_nothing(client, ann):
    guest = join(client, cup := Cup())
    sign_in(client, password="a guess")
    assert (cup.placed, client.session[GUEST_KEY]) == ([guest], guest.pk)


def test_an_account_that_is_entered_already_is_not_entered_twice(client, ann):
    cup = Cup()
    join_event(ann, cup.id)
    join(client, cup)
    assert "already has a place" in sign_in(client)
    assert cup.placed == [ann]


def test_a_place_is_better_than_the_accounts_turn_on_the_waitlist(client, ann):
    cup = Cup(max_entrants=2, people=1)
    join(client, cup)
    for player in (*members("earlier"), ann):
        join_event(player, cup.id)
    sign_in(client)
    assert (cup.placed, [one.name for one in cup.waiting]) == ([*cup.people, ann], ["earlier"])


def test_the_seat_in_a_match_follows_and_stays_unrated(client, ann):
    cup = Cup(people=1)
    join(client, cup)
    cup.start()
    sign_in(client)
    match = cup.running[0].match
    assert seated(match) == {ann.pk, cup.people[0].pk}
    assert not match.seats.get(player=ann).rated
    assert cup.play_out().ranks == [1, 2]


def test_signing_in_forfeits_no_match(client, ann):
    cup = Cup()
    join_event(ann, cup.id)
    guest = join(client, cup)
    cup.start()
    assert "Ask the organizer" in sign_in(client)
    assert seated(cup.running[0].match) == {ann.pk, guest.pk}


def test_joining_as_a_guest_is_no_way_round_a_ban_or_a_rating_limit(client, ann):
    closed, for_beginners = Cup(), Cup(max_rating=1200)
    ban = {"organization": closed.event.organization, "created_by": closed.organizer}
    Ban.objects.create(player=ann, created_at=clock.now(), **ban)
    finish([ann, *members("bob")])
    rate_all()
    for cup in (closed, for_beginners):
        join(client, cup)
    told = sign_in(client)
    assert "cannot take part" in told
    assert "1200 or less" in told
    assert closed.placed == for_beginners.placed == []


def test_casual_seats_and_the_tables_that_they_host_follow(client, ann):
    guest = become_guest(client)
    in_play = guest.seats.get().match
    game = get_game("bee-careful")
    hosted = open_casual_table(guest, game, ["me", "open"], {})
    shared = open_casual_table(ann, game, ["me", "open", "open"], {})
    join_table(guest, shared.pk)

    sign_in(client)
    hosted.refresh_from_db()
    assert (hosted.host, seated(hosted), seated(shared)) == (ann, {ann.pk}, {ann.pk})
    assert ann.pk in seated(in_play)
    assert not guest.seats.filter(has_left=False).exists()
