import pytest

from tests.permissions.world import session_of
from tests.support.dumps import tables_holding
from tests.tournaments.events.cup import KNOCKOUT, Cup, person, refused, terms
from tests.tournaments.fair_play.court import browser, club_of, ended, fresh, heard, work
from tournaments.events.actions.entrants import entering
from tournaments.events.actions.setup import drafts
from tournaments.events.models import Event
from tournaments.fair_play import bans, closing, names, reports, voiding
from tournaments.players.accounts import delete_player
from tournaments.players.models import User
from tournaments.ratings.models import LedgerRow

pytestmark = pytest.mark.django_db


def administrator(name):
    player = person(name)
    User.objects.filter(player=player).update(is_staff=True, is_superuser=True)
    return fresh(player)


def with_password_typed(player):
    User.objects.filter(player=player).update(password="usable, but never typed")
    client = browser()
    client.cookies.load(session_of(fresh(player)))
    return client


def test_the_case_stands_until_it_is_decided_and_then_leaves_no_name(moderator):
    cheat, ann, bob = person("Zebulon"), person(), person()
    first, second = ended(cheat, ann), ended(cheat, bob)
    early = reports.report_player(ann, first, cheat.pk, "assistance", "Zebulon moved in no time")
    delete_player(cheat)
    work()
    assert (fresh(early).is_open, fresh(early).comment) == (True, "Former player moved in no time")
    assert "moved in no time" in browser(moderator).get(early.get_absolute_url()).text
    form = {"accused": cheat.pk, "reason": "other", "comment": "Zebulon cheated"}
    assert (
        "You reported" in browser(bob).post(f"/matches/{second.pk}/report/", form, follow=True).text
    )

    voiding.void_matches(moderator, cheat.pk, [first.pk, second.pk], "Zebulon used a program")
    work()
    assert (reports.open_reports(moderator).count(), LedgerRow.objects.count()) == (0, 0)
    assert "Thank you" in heard(ann)
    assert tables_holding("Zebulon") == {}


def test_nothing_that_moderators_kept_of_a_name_outlives_the_account(moderator):
    rude = person("Zebulon")
    entering.join_event(rude, club_of(person())[1].pk)
    reports.report_page(person(), rude, "name")
    names.replace_names(moderator, rude.pk, ["Zebulon"], "Zebulon is rude", "Quillon")
    bans.ban_from_site(moderator, rude.pk, "Quillon is worse")
    delete_player(fresh(rude))
    work()
    assert tables_holding("Zebulon", "Quillon") == {}


def test_the_only_owner_is_warned_and_leaves_nothing_that_nobody_can_run():
    owner, entrant = person(), person()
    club, event, ladder, circuit = club_of(owner)
    drafts.draft_event(owner, terms(), club.slug)
    entering.join_event(entrant, event.pk)
    client = with_password_typed(owner)
    warning = client.get("/accounts/delete/").text
    assert all(one.name in warning for one in (club, event, ladder, circuit))

    client.post("/accounts/delete/")
    work()
    work()
    assert all(fresh(one).closed_at for one in (club, ladder, circuit))
    assert (Event.objects.get().status, fresh(event).recurs) == ("cancelled", False)
    assert "Nobody is left" in heard(entrant)


def test_with_an_heir_the_warning_names_them_and_nothing_closes():
    owner, heir = person(), person("Heather")
    club, event, ladder, _ = club_of(owner)
    club.memberships.create(player=heir, role="referee")
    assert "Heather</bdi> will become" in with_password_typed(owner).get("/accounts/delete/").text
    delete_player(owner)
    work()
    assert (fresh(ladder).closed_at, fresh(event).status) == (None, "scheduled")


def test_a_banned_owner_is_no_heir(moderator):
    owner, banned = person(), person()
    club, _, ladder, _ = club_of(owner)
    club.memberships.create(player=banned, role="owner")
    bans.ban_from_site(moderator, banned.pk, "Why")
    delete_player(owner)
    work()
    assert fresh(ladder).closed_at


def test_the_administration_warns_too_and_switches_off_no_sole_owner():
    owner, client = person(), browser(administrator("admin"))
    _, _, ladder, _ = club_of(owner)
    path = f"/admin/players/user/{owner.user_id}/"
    form = {"username": owner.name, "date_joined_0": "2020-01-01", "date_joined_1": "00:00"}
    assert "Nobody else could run" in client.post(f"{path}change/", form).text
    assert "Rude ladder</bdi> will close" in client.get(f"{path}delete/").text
    client.post(f"{path}delete/", {"post": "yes"})
    work()
    assert fresh(ladder).closed_at


def test_the_site_keeps_an_administrator_by_every_way():
    admin = administrator("admin")
    client, path = with_password_typed(admin), f"/admin/players/user/{admin.user_id}/"
    assert refused(delete_player, admin) == "last_administrator"
    assert "only administrator" in client.get("/accounts/delete/").text
    assert "only administrator" in client.post("/accounts/delete/").text
    assert "last administrator" in client.post(f"{path}delete/", {"post": "yes"}).text
    form = {"username": "admin", "date_joined_0": "2020-01-01", "date_joined_1": "00:00"}
    rights = {"is_active", "is_staff", "is_superuser"}
    for lost in rights:
        kept = dict.fromkeys(rights - {lost}, "on")
        assert "only administrator" in client.post(f"{path}change/", form | kept).text

    second = administrator("second")
    both = {"action": "delete_selected", "_selected_action": [admin.user_id, second.user_id]}
    assert "last administrator" in client.post("/admin/players/user/", both | {"post": "yes"}).text
    client.post("/accounts/delete/")
    assert list(User.objects.all()) == [second.user]


def test_a_void_after_the_owner_has_left_does_not_get_a_finished_event_cancelled(moderator, time):
    cup = Cup(KNOCKOUT, people=4).start().play_out()
    delete_player(cup.organizer)
    work()
    time.jump(1000)
    cheat = cup.people[0]
    played = [one.pk for one in voiding.competitive_matches(cheat)]
    voiding.void_matches(moderator, cheat.pk, played, "Why")
    closing.close_the_abandoned()
    assert cup.advance().event.status == "finished"
