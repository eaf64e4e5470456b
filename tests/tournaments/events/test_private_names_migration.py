"""The first release kept an entrant's name on the player, and listed every match of a guest."""

from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from games.registry import get_game
from tests.tournaments.events.cup import Cup, person
from tournaments.core import clock
from tournaments.events.actions.entrants import admissions, claims, entering, members
from tournaments.events.models import Ban, EntryPlayer, Event
from tournaments.matches import lobby
from tournaments.matches.models import Match
from tournaments.players.guests import create_guest, is_made_up
from tournaments.players.models import Player, User

pytestmark = pytest.mark.django_db
MIGRATION = "0005_private_names"


def migrate():
    apps = MigrationLoader(connection).project_state(("events", MIGRATION)).apps
    with connection.schema_editor(atomic=False) as editor:
        import_module(f"tournaments.events.migrations.{MIGRATION}").keep_names_inside(apps, editor)


def listed_as_before(cup, name, *, is_claimed=False):
    (player,) = admissions.add_entrant(cup.organizer, cup.id, name).players
    if is_claimed:
        claims.claim_place(None, player.claims.get().secret)
    Player.objects.filter(pk=player.pk).update(name=name)
    return player


def table_of(host, *seats):
    return lobby.open_casual_table(host, get_game("beesmart"), ["me", *seats], {}).pk


def name_of(player):
    return Player.objects.get(pk=player.pk).name


def test_given_names_leave_the_players_and_chosen_ones_stay(time):
    cup = Cup(visibility="unlisted", allows_guests=True)
    given = [
        listed_as_before(cup, "Ana Silva"),
        listed_as_before(cup, "Bo King", is_claimed=True),
        listed_as_before(cup, "Cy Mistpyed", is_claimed=True),
        typed := create_guest("Di Typed"),
        create_guest("Of A Deleted Draft"),
    ]
    members.rename_entrant(cup.organizer, cup.id, given[2].pk, "Cy Right")
    signed_up = listed_as_before(cup, "Eve Adopted", is_claimed=True)
    Player.objects.filter(pk=signed_up.pk).update(user=User.objects.create_user("eve"))
    regular, in_public = create_guest("Gus"), create_guest("Hal")
    table_of(regular, "open")
    time.jump(1000)
    for guest in (typed, regular):
        entering.join_event(guest, cup.id)
    entering.join_event(in_public, Cup(allows_guests=True).id)
    ban = {"created_by": cup.organizer, "created_at": clock.now()}
    Ban.objects.create(organization=cup.event.organization, player=typed, **ban)
    entered = set(EntryPlayer.objects.values_list("player", "name"))

    migrate()
    assert all(is_made_up(name_of(player)) for player in given)
    assert [name_of(one) for one in (signed_up, regular, in_public)] == ["eve", "Gus", "Hal"]
    assert set(EntryPlayer.objects.values_list("player", "name")) == entered
    assert Ban.objects.get().name == "Di Typed"


def test_a_child_who_has_played_and_no_longer_has_the_place_loses_the_name_too(time):
    cup = Cup(visibility="unlisted", allows_guests=True)
    moved, withdrawn = (listed_as_before(cup, name, is_claimed=True) for name in ("Ana S", "Bo K"))
    replaced, regular = create_guest("Cy Typed"), create_guest("Gus")
    for guest in (moved, withdrawn, regular):
        time.jump(1000)
        table_of(guest, "open")
    time.jump(1000)
    for guest in (replaced, regular):
        entering.join_event(guest, cup.id)
    entering.withdraw_from_event(withdrawn, cup.id)
    claims.claim_place(None, claims.reissue_claim(cup.organizer, cup.id, moved.pk).secret)
    admissions.add_entrant(cup.organizer, cup.id, "Di")
    cup.start().play_round()
    for guest, substitute in ((replaced, "Eve"), (regular, "Flo")):
        members.substitute_player(cup.organizer, cup.id, guest.pk, substitute)
    Match.objects.exclude(host=None).update(listed=True)

    migrate()
    assert all(is_made_up(name_of(guest)) for guest in (moved, withdrawn, replaced))
    assert [match.host.name for match in Match.objects.filter(listed=True)] == ["Gus"]


def test_matches_that_nobody_chose_to_make_public_leave_the_lists():
    child = listed_as_before(Cup(visibility="invited"), "Ana Silva", is_claimed=True)
    guest, made_private, public = create_guest("Gus"), Cup(people=2), Cup(people=2)
    table_of(child, "open")
    table_of(guest, "bot:easy")
    made_private.start()
    Event.objects.filter(pk=made_private.id).update(visibility="invited")
    chosen = {table_of(guest, "open"), table_of(person(), "bot:easy")}
    chosen.add(public.start().running[0].match_id)
    assert Match.objects.filter(listed=True).count() == 6

    migrate()
    assert set(Match.objects.filter(listed=True).values_list("pk", flat=True)) == chosen
