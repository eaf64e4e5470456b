from decimal import Decimal

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.admin.models import LogEntry as AdminLogEntry
from django.db import IntegrityError, connection, transaction
from django.urls import reverse

from tests.support.dumps import tables_holding
from tests.tournaments.erasure.erasing import delete, settle
from tests.tournaments.events import deciding
from tests.tournaments.events.cup import Cup, person, refused, terms
from tests.tournaments.events.imports import imported
from tests.tournaments.ranked.ladders.club import Club
from tournaments.core import clock
from tournaments.erasure.columns import columns_in
from tournaments.erasure.reach import Reach
from tournaments.events.actions.control import announcements, calls, pausing
from tournaments.events.actions.entrants import entering
from tournaments.events.actions.entrants.attendance import withdraw_entries
from tournaments.events.actions.entrants.claims import claim_place, reissue_claim
from tournaments.events.actions.entrants.erasing import erase_entrants
from tournaments.events.actions.entrants.members import rename_entrant
from tournaments.events.actions.setup import organizing
from tournaments.events.decisions.restarts import restart_match
from tournaments.events.models import Event
from tournaments.fair_play.models import Report
from tournaments.fair_play.names import give_name_back, withhold_name
from tournaments.fair_play.words import replace_words
from tournaments.matches.models import LogEntry
from tournaments.messages import AS_WRITTEN
from tournaments.organizations import audit, founding, invitations
from tournaments.organizations.models import AuditEntry
from tournaments.players.accounts import delete_player, rename_player
from tournaments.players.bot_accounts import create_bot
from tournaments.players.former_names import AT_ONCE, replace_former_names
from tournaments.players.guests import create_guest
from tournaments.players.models import Departure, Player, User
from tournaments.ranked.ladders import organizing as ladders

pytestmark = pytest.mark.django_db


def write_about(cup, words):
    """In every way in which the people of a running event can."""
    staff, caller = cup.organizer, cup.people[0]
    announcements.announce(staff, cup.id, words)
    calls.answer_call(staff, cup.id, calls.call_referee(caller, cup.id, words).pk, words)
    deciding.give_penalty(staff, cup.id, cup.entries[0], Decimal(1), words)
    pausing.pause_event(staff, cup.id, words)
    pausing.resume_event(staff, cup.id)
    restart_match(staff, cup.id, cup.running[0].match_id, words)
    as_first_released = AS_WRITTEN(text=words)
    caller.notices.create(
        message=as_first_released,
        letter=as_first_released,
        facts={"event": cup.id},
        expires_at=clock.now(),
    )


def announced(cup):
    return cup.event.announcements.first().text


def test_a_deleted_account_is_nowhere_in_a_dump(client):
    names = ["quillon", "Earlier Vexmoor", 'Zoë "Thistledown"', "Entered Brambleby", "Botwick"]
    markers = ["quillon", "Vexmoor", "Thistledown", "Brambleby", "Botwick", "marked@example.org"]
    words = f"About {', '.join(names)} and Marked@example.org."
    cup, club = Cup(people=1, description=words), Club("ab")
    leaver, root = club["b"], User.objects.create_superuser("root")
    User.objects.filter(player=leaver).update(username="quillon", email="marked@example.org")
    leaver = Player.objects.get(pk=leaver.pk)
    EmailAddress.objects.create(user=leaver.user, email="marked@example.org", verified=True)
    client.force_login(leaver.user)
    AdminLogEntry.objects.log_actions(root.pk, [leaver.user], 2)
    create_bot(leaver, "Botwick")
    for name in names[1:3]:
        rename_player(leaver, name)

    entering.join_event(leaver, cup.id)
    rename_entrant(cup.organizer, cup.id, leaver.pk, names[3])
    write_about(cup.start(), words.replace("Botwick", "a bot"))
    match = cup.running[0].match
    seat = match.seats.get(player=leaver).number
    cup.play_round()
    LogEntry.objects.filter(match=match, seq=1).update(seat=seat)
    opened = LogEntry.objects.get(match=match, seq=1)
    LogEntry.objects.filter(pk=opened.pk).update(body=opened.body | {"id": "quillon-1"})
    report = {"reporter": cup.people[0], "accused": leaver, "created_at": clock.now()}
    Report.objects.create(match=match, comment=names[2], words=names[1], **report)
    organizing.cancel_event(cup.organizer, cup.id, names[3])
    Event.objects.filter(pk=cup.id).update(description=words.replace("Botwick", "a bot"))

    club.players["b"] = leaver
    club.challenge("ba")
    ladders.move_player(club.organizer, club.id, club["a"].pk, 2, f"Ask {names[2]}")
    own = organizing.create_event(leaver, terms(name="Quillon's cup")).organization
    founding.edit_organization(leaver, own.pk, "Quillon & co", "", names[1])
    shared = founding.create_organization(leaver, "Friends of Quillon")
    for organization in (own, shared):
        heir = person()
        invitation = invitations.invite_by_name(
            leaver, organization.pk, "owner", heir.user.username
        )
        invitations.accept_invitation(heir, invitation.pk)
    imported(Cup(), "Earlier Vexmoor,marked@example.org")
    (childs,) = imported(Cup(), "Their child,marked@example.org")

    assert len(tables_holding(*markers)) > 18
    delete(leaver)
    assert tables_holding(*markers) == {}
    gone = "Former player"
    assert announced(cup) == f"About {gone}, {gone}, {gone}, {gone}, a bot and [address removed]."
    assert Player.objects.get(pk=childs.player_id).deleted_at is None


@pytest.mark.parametrize("kind", ["guest", "bot"])
def test_a_deleted_guest_or_bot_is_nowhere_in_a_dump(kind):
    cup = Cup(people=1, allows_guests=True, bot_policy="mixed")
    leaver = create_guest("Quillon") if kind == "guest" else create_bot(person(), "Quillon")[0]
    entering.join_event(leaver, cup.id)
    write_about(cup.start(), "Thank you, QUILLON!")
    delete(leaver)
    assert tables_holding("Quillon") == {}


def test_a_name_goes_from_an_event_that_was_left_before_it_began():
    cup, leaver = Cup(), person("quillon")
    entering.join_event(leaver, cup.id)
    rename_entrant(cup.organizer, cup.id, leaver.pk, "Brambleby")
    announcements.announce(cup.organizer, cup.id, "Welcome, Brambleby")
    entering.withdraw_from_event(leaver, cup.id)
    delete(leaver)
    assert tables_holding("Brambleby") == {}


def test_a_placeholder_that_loses_its_entry_goes_from_typed_text_too():
    cup = Cup()
    imported(cup, "Ana Quillon\nBrambleby")
    announcements.announce(cup.organizer, cup.id, "Ana Quillon is ill")
    withdraw_entries(cup.organizer, cup.id, list(cup.record.roster))
    settle()
    assert tables_holding("Quillon", "Brambleby") == {}


def test_a_guest_who_went_on_to_sign_in_goes_with_the_account(client):
    cup, account = Cup(allows_guests=True), person("ana")
    account.user.set_password("a long, odd password")
    account.user.save()
    client.post(reverse("event-join", args=[cup.id]), {"name": "Quillon"})
    client.post(
        reverse("account_login"),
        {"login": "ana", "password": "a long, odd password"},
    )
    assert cup.placed == [account]
    assert "players_player" in tables_holding("Quillon")
    delete(account)
    assert tables_holding("Quillon") == {}


def test_other_peoples_names_and_ordinary_words_are_spared():
    cup, elsewhere = Cup({"format": "single-elimination"}, name="Al Cup"), Cup(people=1)
    al, final = person("Al"), person("Final")
    rename_player(smith := person(), "Al Smith")
    for player in (al, final, smith):
        entering.join_event(player, cup.id)
    cup.start().play_round()
    words = "Al and Al Smith are also in the Final of the Al Cup."
    for one in (cup, elsewhere):
        announcements.announce(one.organizer, one.id, words)
    delete_player(final)
    delete(al)
    assert announced(cup) == "Former player and Al Smith are also in the Final of the Al Cup."
    assert (cup.event.name, announced(elsewhere)) == ("Al Cup", words)
    assert elsewhere.people[0].notices.latest("pk").text.endswith(words)


def test_the_log_changes_only_through_a_line_that_says_so():
    cup = Cup()
    announcements.announce(cup.organizer, cup.id, "Rude")
    line = AuditEntry.objects.filter(action="announced")
    replace_words(cup.organizer, cup.event, "Rude", "(removed)")
    *_, changed, record = audit.read(cup.event.audit_entries.order_by("pk"))
    assert changed.text == "Announced: (removed)"
    assert record.text == "Took a name or other words out of earlier lines of this log: 1."

    def forbidden(change):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            change()

    forbidden(lambda: line.update(reason="Other"))
    with connection.cursor() as cursor:
        cursor.execute("SELECT set_config('events.redaction', %s, true)", [str(record.entry.pk)])
    forbidden(lambda: line.update(actor=None))
    forbidden(line.delete)
    unlisted = audit.record(cup.organizer, cup.event, "noted", "Noted.")
    forbidden(lambda: AuditEntry.objects.filter(pk=unlisted.pk).update(reason="Other"))


def test_a_name_that_is_taken_away_is_replaced_by_the_new_one():
    cup = Cup(people=2)
    rename_player(rude := cup.people[1], "Rudeword")
    write_about(cup.start(), "Rudeword is late")
    rename_player(rude, "Calm Wren")
    replace_former_names(rude, "Calm Wren")
    settle()
    assert announced(cup) == "Calm Wren is late"
    assert tables_holding("Rudeword").keys() == {"players_formername"}


@pytest.mark.parametrize("link", ["unused", "used", "moved"])
def test_an_organizer_erases_whom_they_imported_after_the_event(link):
    cup = Cup(people=1)
    claim, _, _ = imported(cup, "Ana Quillon,marked@example.org\nAna\nBo")
    player = claim.player if link == "unused" else claim_place(None, claim.secret)
    write_about(cup.start(), "Ana Quillon (marked@example.org) and Ana")
    cup.play_round()
    if link == "moved":
        player = claim_place(None, reissue_claim(cup.organizer, cup.id, player.pk).secret)
    ranks = cup.play_out().ranks

    assert erase_entrants(cup.organizer, cup.id, [player.pk]) == 1
    settle()
    assert tables_holding("Quillon", "marked@") == {}
    assert (announced(cup), cup.ranks) == ("Former player ([address removed]) and Ana", ranks)
    assert Player.objects.get(pk=player.pk).is_guest == (link != "unused")
    assert AuditEntry.objects.get(action="entrants-erased").actor == cup.organizer
    assert refused(erase_entrants, cup.organizer, cup.id, [player.pk]) == "not_erasable"


def test_an_imported_child_who_signed_up_loses_the_name_and_address_and_keeps_the_place():
    cup, account = Cup(people=1), person("kestrel")
    (claim,) = imported(cup, "Ana Quillon,marked@example.org")
    claim_place(account, claim.secret)
    write_about(cup.start(), "Ana Quillon (marked@example.org) and Ana")
    assert erase_entrants(cup.organizer, cup.id, None) == 1
    settle()
    assert tables_holding("Quillon", "marked@") == {}
    assert cup.running[0].match.seats.get(player=account).name == "kestrel"
    assert "kestrel" in [player.name for player in cup.placed]


def test_lifting_a_ban_brings_back_no_name_that_was_erased_meanwhile():
    cup = Cup(people=1)
    (claim,) = imported(cup, "Quillon")
    guest = claim_place(None, claim.secret)
    cup.start()
    withhold_name(Player.objects.get(pk=guest.pk))
    erase_entrants(cup.organizer, cup.id, None)
    settle()
    give_name_back(Player.objects.get(pk=guest.pk))
    assert tables_holding("Quillon") == {}


def test_an_organizer_erases_nobody_who_joined_by_themselves():
    cup, guest, account = Cup(people=1, allows_guests=True), create_guest("Own"), person()
    entering.join_event(guest, cup.id)
    first, second, third = imported(cup, "Ana\nAna Quillon\nBrambleby")
    announcements.announce(cup.organizer, cup.id, "Ana Quillon, Brambleby")
    claim_place(account, first.secret)
    claim_place(None, third.secret)
    for player in (guest, cup.people[0]):
        assert refused(erase_entrants, cup.organizer, cup.id, [player.pk]) == "not_erasable"
    assert refused(erase_entrants, account, cup.id, [second.player_id]) == "not_organizer"
    assert erase_entrants(cup.organizer, cup.id, None) == 3
    settle()
    assert tables_holding("Quillon", "Brambleby") == {}
    assert set(cup.placed) == {cup.people[0], guest, account}


def test_a_long_list_is_erased_at_a_pace_that_holds_up_no_event(
    time, django_assert_max_num_queries
):
    cup = Cup()
    imported(cup, "\n".join(f"Child {number}" for number in range(60)))
    with django_assert_max_num_queries(30):
        erase_entrants(cup.organizer, cup.id, None)
    assert Departure.objects.filter(due_at__lte=clock.now()).count() == AT_ONCE
    assert {player.name for player in cup.placed} == {"Former player"}


# Columns that hold nothing that one person types about another: keys, digests, settings and the
# site's own words; or a person's own name or address, which goes with their rows.
NO_TYPED_NAMES = {
    *("action", "bot_level", "digest", "fingerprint", "game", "invitation", "join_code", "key"),
    *("kind", "link", "node", "options", "queue", "secret", "seed", "settings", "time_zone"),
    *("variant", "version", "mailed_to"),
    *("AuditEntry.text", "Round.name", "Table.label", "Table.reasons", "Stage.waits"),
    *("HeldDraw.draw", "HeldDraw.swaps", "Decision.stage_starts", "Takedown.closed"),
    *("Posting.sides", "Posting.places", "RankedHour.note", "Notice.facts", "Notice.path"),
    *("User.password", "User.username", "User.first_name", "User.last_name", "User.email"),
    *("Player.name", "Player.withheld_name", "Token.name", "EntryPlayer.name", "Ban.name"),
    *("EntryPlayer.folded_name", "Seat.alias", "Claim.email", "Notice.address"),
    *("Organization.slug", "Departure.addresses", "FormerName.name", "FormerName.event"),
    *("Renaming.name", "Renaming.event", "Takedown.unlisted", "WithheldName.name"),
    *("Event.usual_settings", "LeftOut.name"),
    "Decision.former",
    "Season.field_sizes",
}


def test_every_column_of_text_is_scrubbed_or_known_to_need_none():
    scrubbed = {
        f"{columns.model.__name__}.{field}"
        for columns in columns_in(Reach([]))
        for field in columns.fields.split()
    }
    texts = {
        f"{model.__name__}.{field.name}"
        for model in apps.get_models()
        if model.__module__.startswith("tournaments.")
        for field in model._meta.concrete_fields
        if field.get_internal_type() in ("CharField", "TextField", "SlugField", "JSONField")
        and not (field.choices or field.primary_key or field.name in NO_TYPED_NAMES)
    }
    assert texts - scrubbed - NO_TYPED_NAMES == set(), "Add it to erasure/columns.py, or above."
