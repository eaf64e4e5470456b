"""Guests, placeholders and search engines. `permissions/test_markers.py` tries every route."""

from urllib.robotparser import RobotFileParser

import pytest
from django.test import Client
from django.urls import reverse

from games.registry import get_game
from tests.permissions.markers import browser_of
from tests.support.rated import correct
from tests.tournaments.events.cup import IN_TEAMS, Cup, person
from tournaments.entrant_lists.reading import read_entrants
from tournaments.events.actions.entrants import (
    admissions,
    attendance,
    bans,
    claims,
    entering,
    members,
)
from tournaments.events.actions.entrants.import_plan import Outcome, plan_import
from tournaments.events.actions.setup import drafts
from tournaments.events.models import Claim, EntryPlayer, Event
from tournaments.matches import hosting, listings, lobby, play
from tournaments.matches.models import Match
from tournaments.organizations import audit
from tournaments.players.guests import create_guest, is_made_up
from tournaments.players.models import Player
from tournaments.ranked.circuits.organizing import add_event, create_circuit

pytestmark = pytest.mark.django_db
NAME = "Ana Silva"


def add(cup, name=NAME):
    team = admissions.add_entrant(cup.organizer, cup.id, name)
    return team, Claim.objects.get(event=cup.id, player=team.players[0])


def exists(claim):
    return Player.objects.filter(pk=claim.player_id).exists()


def log_of(cup):
    return [line.text for line in audit.read(cup.event.audit_entries.order_by("pk"))]


def open_in_lobby(browser, **fields):
    wanted = {"seat_2": "open", "audience": "lobby", "option_pace": "relaxed", **fields}
    return browser.post(reverse("new-table", args=["beesmart"]), wanted, follow=True)


# Names


def test_a_child_who_claims_a_place_knows_themself_by_its_name_and_is_nameless_outside():
    cup, child = Cup(visibility="invited"), Client()
    _, claim = add(cup)
    child.post(claim.get_absolute_url())
    player = Player.objects.get(pk=claim.player_id)
    assert is_made_up(player.name)
    assert NAME in child.get("/").text
    assert f"You are <strong><bdi>{NAME}</bdi>" in child.get(player.get_absolute_url()).text
    child.post(reverse("account_signup"), {"username": "ana", "password1": "long enough a word"})
    assert Player.objects.get(pk=player.pk).name == "ana"
    assert NAME in browser_of(cup.organizer).get(cup.url).text


@pytest.mark.parametrize("by_code", [False, True])
@pytest.mark.parametrize(("visibility", "is_kept"), [("public", True), ("unlisted", False)])
def test_a_name_typed_to_join_is_the_guests_own_only_at_a_public_event(
    visibility, is_kept, by_code
):
    cup, guest = Cup(visibility=visibility, allows_guests=True), Client()
    guest.post(reverse("practice", args=["beesmart"]))
    assert 'name="name"' in guest.get(cup.url).text
    guest.post(f"/join/{cup.event.join_code}/" if by_code else f"{cup.url}join/", {"name": NAME})
    member = EntryPlayer.objects.get()
    assert (member.name, member.player.name == NAME) == (NAME, is_kept)


def test_a_guests_page_is_theirs_alone():
    guest = create_guest(NAME)
    for path in (guest.get_absolute_url(), f"/api/v1{guest.get_absolute_url()}"):
        assert NAME in browser_of(guest).get(path).text
        assert [browser_of(one).get(path).status_code for one in (None, person())] == [404, 404]


def test_the_staff_still_know_a_guest_who_was_banned_or_substituted_by_their_name():
    cup = Cup(people=1, visibility="unlisted")
    (banned,), (replaced,) = add(cup, "Rude Rob")[0].players, add(cup)[0].players
    bans.ban_player(cup.organizer, cup.id, banned.pk, "Shouting")
    members.substitute_player(cup.start().organizer, cup.id, replaced.pk, "Bo King")
    assert {"Banned Rude Rob.", f"Substituted Bo King for {NAME}."} <= set(log_of(cup))
    staff = browser_of(cup.organizer)
    assert "Unban Rude Rob" in staff.get(reverse("event-entrants", args=[cup.id])).text
    assert "Rude Rob" in staff.get(reverse("api:event-bans", args=[cup.id])).text


def test_a_call_names_a_guest_as_the_event_does():
    cup, child = Cup(people=1, visibility="unlisted"), Client()
    child.post(add(cup)[1].get_absolute_url())
    own = child.post(reverse("api:event-entry-call", args=[cup.start().id]), {}, "application/json")
    listed = browser_of(cup.organizer).get(reverse("api:event-calls", args=[cup.id]))
    assert own.json()["player"]["name"] == listed.json()["results"][0]["player"]["name"] == NAME


def test_only_those_who_played_a_guest_find_their_name_in_a_history():
    cup = Cup(people=1, visibility="unlisted")
    guest_id = add(cup)[1].player_id
    cup.start().play_out()
    (account,) = cup.people
    page = account.get_absolute_url()
    for path in (f"{page}?with={guest_id}", f"/api/v1{page}rivalries/"):
        own = browser_of(account).get(path).text
        assert (NAME in own, Player.objects.get(pk=guest_id).name in own) == (True, False)
        assert NAME not in Client().get(path).text


def test_a_private_circuit_names_a_guest_only_to_those_who_know_of_their_event():
    first = Cup(people=1, visibility="unlisted")
    add(first)
    second = Cup(people=2, visibility="unlisted")
    Event.objects.filter(pk=second.id).update(organization=first.event.organization)
    second.organizer = first.organizer
    circuit = create_circuit(first.organizer, first.event.organization_id, "Term", is_public=False)
    for cup in (first, second):
        add_event(first.organizer, circuit.pk, cup.id)
        cup.start().play_out()
    for path in (circuit.get_absolute_url(), reverse("api:circuit-standings", args=[circuit.pk])):
        inside, beside = (browser_of(cup.people[0]).get(path).text for cup in (first, second))
        assert (NAME in inside, NAME in beside, "A guest" in beside) == (True, False, True)


def test_the_preview_of_an_import_says_so_if_the_names_would_be_public():
    for visibility, is_warned in (("public", True), ("invited", False)):
        cup = Cup(visibility=visibility)
        preview = browser_of(cup.organizer).post(
            reverse("event-import", args=[cup.id]), {"pasted": NAME}
        )
        assert NAME in preview.text
        assert ("anyone can see these names" in preview.text) == is_warned


# Placeholders


def test_a_placeholder_goes_with_its_entry_and_takes_its_address_along():
    cup = Cup()
    (team, claim), (_, other) = add(cup), add(cup, "Bo King")
    Claim.objects.update(email="ana@example.org")
    attendance.withdraw_entries(cup.organizer, cup.id, [team.id])
    assert (exists(claim), list(Claim.objects.all())) == (False, [other])
    assert NAME not in str(log_of(cup))


def test_a_banned_placeholder_is_kept_out_of_imports_and_goes_when_the_ban_is_lifted():
    cup = Cup()
    _, claim = add(cup)
    Claim.objects.update(email="ana@example.org")
    bans.ban_player(cup.organizer, cup.id, claim.player_id, "Shouting")
    again = read_entrants(f"Name,Email\n{NAME},\nAnother Name,ana@example.org")
    verdicts = plan_import(cup.organizer, cup.event, again).verdicts
    assert [verdict.outcome for verdict in verdicts] == [Outcome.BANNED] * 2
    bans.unban_player(cup.organizer, cup.id, claim.player_id)
    assert not exists(claim)


def test_a_placeholder_goes_when_an_account_claims_its_place():
    cup = Cup()
    _, claim = add(cup)
    holder = claims.claim_place(person(), claim.secret)
    assert not exists(claim)
    assert EntryPlayer.objects.get(player=holder).name == NAME


def test_a_placeholder_that_is_left_on_the_waitlist_goes_when_the_event_is_over():
    cup = Cup(people=2, max_entrants=2)
    _, claim = add(cup)
    cup.start().play_out()
    assert not exists(claim)


def test_a_placeholder_outlives_a_move_to_a_partner():
    cup = Cup(**IN_TEAMS)
    links = [add(cup, name)[1] for name in ("Ana", "Bo", "Cy", "Di")]
    cup.start()
    assert all(map(exists, links))
    assert sorted(player.name for player in cup.placed) == ["Ana", "Bo", "Cy", "Di"]


def test_a_placeholder_that_a_clone_shares_goes_with_the_last_of_its_entries():
    cup = Cup()
    team, claim = add(cup)
    clone = drafts.clone_event(cup.organizer, cup.id, with_entrants=True)
    attendance.withdraw_entries(cup.organizer, cup.id, [team.id])
    assert EntryPlayer.objects.get(event=clone).name == NAME
    drafts.delete_draft(cup.organizer, clone.pk)
    assert not exists(claim)


def test_a_guest_who_has_claimed_a_place_stays_a_guest_after_leaving_it():
    cup = Cup()
    guest = claims.claim_place(None, add(cup)[1].secret)
    entering.withdraw_from_event(guest, cup.id)
    assert Player.objects.get(pk=guest.pk).is_guest
    assert not Claim.objects.exists()


# Lists


def test_playing_a_bot_is_public_for_an_account_and_not_for_a_guest():
    account = person()
    for player in (account, create_guest(NAME), None):
        browser_of(player).post(reverse("play-bot", args=["beesmart"]))
    for match in Match.objects.all():
        browser_of(match.host).get(reverse("api:match", args=[match.pk]))
    assert [match.host for match in listings.being_played()] == [account]


def test_a_guests_table_is_in_the_lobby_only_under_a_name_that_they_chose():
    guest = Client()
    assert "You gave no name, so this table is not in the lobby" in open_in_lobby(guest).text
    assert not listings.open_tables().exists()
    open_in_lobby(guest, name="Ana")
    assert "<bdi>Ana</bdi>" in Client().get("/").text


def test_a_guest_who_joins_a_public_table_is_named_in_no_list():
    host, guest = person(), create_guest(NAME)
    match = lobby.open_casual_table(host, get_game("beesmart"), ["me", "open", "open"], {})
    lobby.join_table(guest, match.pk)
    for path in ("/", "/api/v1/matches/?status=waiting"):
        text = Client().get(path).text
        assert (match.pk in text, "A guest" in text, NAME in text) == (True, True, False)

    play.attend_match(guest, match.pk)
    hosting.fill_with_bots(host, match, "easy")
    correct(match, [1, 2, 3])
    for path in ("/watch/", host.get_absolute_url(), f"{host.get_absolute_url()}?with={guest.pk}"):
        text = Client().get(path).text
        assert (match.pk in text, NAME in text) == (False, False)


def test_the_matches_of_an_event_leave_the_lists_when_it_is_made_private():
    cup = Cup(people=2).start()
    assert listings.public_matches().count() == 1
    cup.edit(visibility="unlisted")
    cup.edit(visibility="public")
    assert listings.public_matches().count() == 0


# Search engines and caches


def is_indexed(path, browser=None):
    return "noindex" not in (browser or Client()).get(path).get("X-Robots-Tag", "")


def test_only_public_pages_are_open_to_search_engines():
    public, unlisted, guest = Cup(people=2), Cup(people=2, visibility="unlisted"), create_guest()
    link = add(public)[1].get_absolute_url()
    matches = [cup.start().running for cup in (Cup(people=2), unlisted)]
    open_match, closed_match = (tables[0].match.get_absolute_url() for tables in matches)
    shown = ["/", "/events/", "/games/beesmart/", public.url, public.people[0].get_absolute_url()]
    assert [path for path in [*shown, open_match] if not is_indexed(path)] == []
    private = [
        *(unlisted.url, f"{unlisted.url}embed/", f"{unlisted.url}export/results.json"),
        *(closed_match, link, f"/join/{public.event.join_code}/", f"{public.url}?invitation=x"),
        *("/api/v1/events/", "/accounts/login/", "/nowhere/"),
    ]
    assert [path for path in private if is_indexed(path)] == []
    assert not is_indexed(guest.get_absolute_url(), browser_of(guest))


def test_a_crawler_may_fetch_a_secret_link_to_learn_that_it_is_not_to_keep_it():
    rules = RobotFileParser()
    rules.parse(Client().get("/robots.txt").text.splitlines())
    link = add(Cup())[1].get_absolute_url()
    assert (rules.can_fetch("*", link), rules.can_fetch("*", "/admin/")) == (True, False)
    assert Client().get(link)["Referrer-Policy"] == "same-origin"


@pytest.mark.parametrize("path", ["/", "/accounts/", "/leaderboards/", "/api/v1/me/"])
def test_no_page_of_someone_who_is_signed_in_is_stored_for_the_back_button(path):
    assert "no-store" in browser_of(person()).get(path)["Cache-Control"]


def test_nor_is_a_personal_link_that_is_opened_without_a_session():
    assert "no-store" in Client().get(add(Cup())[1].get_absolute_url())["Cache-Control"]
