"""Who may mail strangers, and the strangers who want none of it."""

import io
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.urls import reverse

from tests.support.clients import browser_of
from tests.support.dumps import tables_holding
from tests.tournaments.events.cup import HOUR_MS, Cup, refused
from tests.tournaments.events.imports import imported, with_address
from tests.tournaments.ranked.ladders.club import Club
from tournaments.events.actions.entrants.admissions import add_entrant
from tournaments.events.actions.entrants.attendance import withdraw_entries
from tournaments.events.actions.entrants.claim_letters import mail_claims
from tournaments.events.actions.entrants.claims import claim_place
from tournaments.notices import mail, opt_outs
from tournaments.notices.approval import is_approved, set_approval
from tournaments.notices.models import MailOptOut, Notice
from tournaments.organizations.invitations import invite_by_name
from tournaments.players.models import User
from tournaments.ranked.ladders.organizing import invite_player

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _with_mail(settings, time):
    settings.SENDS_MAIL = True


def approved_cup():
    cup = Cup()
    set_approval(cup.organizer, approved=True)
    return cup


def mail_to(address):
    cup = approved_cup()
    imported(cup, f"Ana,{address}", by_mail=True)
    mail.send_due_mail()
    return cup.event.claims.get()


def unsubscribe(letter):
    link = letter.extra_headers["List-Unsubscribe"][1:-1]
    assert "is off" in Client().post(link, {"List-Unsubscribe": "One-Click"}).text
    return link


def test_a_new_organizer_is_told_how_to_ask_and_what_to_do_instead():
    cup = Cup()
    assert refused(lambda: imported(cup, "Ana,a@example.org", by_mail=True)) == "mail_not_approved"
    imported(cup, "Ana,a@example.org")
    assert refused(mail_claims, cup.organizer, cup.id) == "mail_not_approved"
    page = browser_of(cup.organizer).get(reverse("event-claims", args=[cup.id])).text
    assert f"approve your account, {cup.organizer.user.username}. You can print the cards" in page
    assert "Mail 1 link" not in page


def test_the_operator_approves_and_withdraws_which_stops_waiting_letters(client, mailoutbox):
    cup = Cup()
    account = cup.organizer.user
    call_command("approve_mail", account.username.upper(), stdout=io.StringIO())
    call_command("approve_mail", stdout=(listed := io.StringIO()))
    assert listed.getvalue() == f"{account.username}\n"
    imported(cup, "Ana,ana@example.org", by_mail=True)
    call_command("approve_mail", account.username, withdraw=True, stdout=io.StringIO())
    mail.send_due_mail()
    assert (mailoutbox, cup.event.claims.get().mail_state) == ([], "failed")
    with pytest.raises(CommandError, match="No account"):
        call_command("approve_mail", "nobody")

    client.force_login(User.objects.create_superuser("root"))
    for action, outcome in (("approve_mail", True), ("withdraw_mail", False)):
        chosen = {"action": action, "_selected_action": account.pk}
        client.post(reverse("admin:players_user_changelist"), chosen, follow=True)
        assert is_approved(cup.organizer) == outcome


def test_the_whole_site_has_a_cap(set_limits, time):
    set_limits(strangers_mailed_a_day=2)
    mail_to("one@example.org")
    mail_to("two@example.org")
    assert refused(mail_to, "three@example.org") == "too_many_letters"
    time.run(24 * HOUR_MS)
    assert mail_to("three@example.org").mail_state == "sent"


def invite_everywhere(username, *, approved):
    cup, club = Cup(), Club("")
    for organizer in (cup.organizer, club.organizer):
        set_approval(organizer, approved=approved)
    add_entrant(cup.organizer, cup.id, f"@{username}")
    invite_by_name(cup.organizer, cup.event.organization_id, "referee", username)
    invite_player(club.organizer, club.id, username)
    mail.send_due_mail()


@pytest.mark.parametrize(("approved", "letters"), [(False, 0), (True, 3)])
def test_invitations_are_mailed_only_for_approved_organizers(approved, letters, mailoutbox):
    invitee = with_address("ana")
    invite_everywhere("ana", approved=approved)
    assert (invitee.notices.count(), len(mailoutbox)) == (3, letters)


def test_opting_out_holds_for_the_address_which_is_not_kept(mailoutbox):
    first = mail_to("ana@example.org")
    withdraw_entries(first.event.created_by, first.event_id, [first.player.entered.get().entry_id])
    link = unsubscribe(mailoutbox[0])
    assert tables_holding("ana@example.org") == {}

    again = mail_to("ANA@Example.org")
    assert again.mail_state == "opted_out"
    opt_outs.choose_mail(claim_place(None, again.secret), wanted=True)  # An organizer could.
    account = with_address("ana")
    invite_everywhere("ana", approved=True)
    assert (len(mailoutbox), opt_outs.wants_mail(account)) == (1, False)

    assert "is on" in Client().post(link, {"mail": "on"}).text
    assert mail_to("ana@example.org").mail_state == "sent"


def test_an_accounts_choice_outlasts_the_account(mailoutbox):
    account = with_address("ana")
    mail_to("ana@example.org")
    unsubscribe(mailoutbox[0])
    account.user.delete()
    assert mail_to("ana@example.org").mail_state == "opted_out"


def test_the_list_of_links_updates_itself_while_letters_wait():
    cup = approved_cup()
    imported(cup, "Ana,ana@example.org", by_mail=True)
    client, page = browser_of(cup.organizer), reverse("event-claims", args=[cup.id])
    assert "data-every" in client.get(page).text
    mail.send_due_mail()
    assert "data-every" not in client.get(page).text


def test_one_address_is_mailed_only_so_often_whoever_lists_it(set_limits):
    set_limits(mails_received_a_day=1)
    assert [mail_to("ana@example.org").mail_state for _ in range(2)] == ["sent", "failed"]


def test_what_the_first_release_stored_carries_over():
    unwilling, undecided = mail_to("ana@example.org"), mail_to("bo@example.org")
    MailOptOut.objects.create(player=unwilling.player)
    Notice.objects.update(mail_state="", mailed_to="")
    type(unwilling).objects.update(letter=None)
    migration = import_module("tournaments.events.migrations.0009_claim_letters")
    editor = connection.schema_editor()
    editor.execute(migration.NOTE_STATES)
    migration.pass_opt_outs_to_addresses(apps, editor)
    connection.check_constraints()

    assert undecided.event.claims.get().mail_state == "sent"
    Client().post(opt_outs.choice_path(undecided.player))
    assert {mail_to(f"{name}@example.org").mail_state for name in ("ana", "bo")} == {"opted_out"}
