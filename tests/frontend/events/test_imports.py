import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.support.clients import browser_of
from tests.support.racing import race
from tests.tournaments.events.cup import IN_TEAMS, Cup, person, refused, told
from tests.tournaments.events.imports import imported, with_address
from tournaments.core import clock
from tournaments.entrant_lists.choices import Choices
from tournaments.entrant_lists.reading import read_entrants
from tournaments.events.actions.entrants import claim_letters, entering
from tournaments.events.actions.entrants.claims import claim_place, reissue_claim
from tournaments.events.actions.entrants.departures import leave_events
from tournaments.events.actions.entrants.import_plan import plan_import
from tournaments.events.actions.entrants.importing import import_entrants
from tournaments.events.actions.entrants.members import rename_entrant
from tournaments.events.models import Ban, Claim
from tournaments.matches.play import show_match
from tournaments.notices import mail
from tournaments.notices.approval import set_approval
from tournaments.notices.models import Notice
from tournaments.organizations.models import AuditEntry
from tournaments.players.accounts import delete_player
from tournaments.players.guests import create_guest
from tournaments.players.identity import GUEST_KEY
from tournaments.players.models import Player

pytestmark = pytest.mark.django_db


def outcomes(cup, text):
    plan = plan_import(cup.organizer, cup.event, read_entrants(text))
    return [one.outcome for one in sorted(plan.verdicts, key=lambda one: one.line)]


def names(players):
    return [player.name for player in players]


def seat_of(player, cup):
    return show_match(player, cup.running[0].match_id)["seat"]


def test_each_line_has_its_outcome_and_the_import_does_just_that():
    cup = Cup(max_entrants=4)
    entering.join_event(person("Early"), cup.id)
    with_address("bo"), with_address("cy", verified=False)
    ban = {"organization": cup.event.organization, "created_by": cup.organizer}
    Ban.objects.create(player=person("Rogue"), created_at=clock.now(), **ban)
    text = (
        "name,email,seed\nAna,,2\nana \nAna\nBo B,bo@example.org\nCy,cy@example.org\n"
        "EARLY\nrogue\n#REF!\nEd"
    )
    assert " ".join(outcomes(cup, text)) == (
        "new duplicate duplicate new new entered banned problem waitlist"
    )
    assert cup.event.entries.count() == 1

    imported(cup, text)
    assert (names(cup.placed), names(cup.waiting)) == (["Early", "Ana", "Bo B", "Cy"], ["Ed"])
    assert cup.event.entries.get(hand_seed=2).members.get().name == "Ana"
    assert AuditEntry.objects.get(action="entrants-imported").details == {"count": 4}
    assert told("event-promoted") == []


def test_teams_follow_the_team_column():
    cup = Cup(**IN_TEAMS)
    text = "name,team\nAna,Red\nBo,Blue\nCy,red\nDi,Big\nEd,Big\nFay,Big"
    assert outcomes(cup, text) == ["new"] * 6
    imported(cup, text)
    teams = [team.name for team in cup.record.roster.values()]
    assert teams == ["Ana & Cy", "Bo", "Di", "Ed", "Fay"]


def test_siblings_share_an_address_also_when_one_comes_later():
    cup = Cup()
    imported(cup, "Ana Silva,mum@example.org\nRui Silva,mum@example.org")
    claims = imported(cup, "Eva Silva,mum@example.org")
    assert names(cup.placed) == ["Ana Silva", "Rui Silva", "Eva Silva"]
    assert {claim.email for claim in claims} == {"mum@example.org"}


def test_a_list_imported_again_after_a_rename_makes_no_second_entry():
    cup, text = Cup(), "Ana Slva\nBo King"
    first, _ = imported(cup, text)
    rename_entrant(cup.organizer, cup.id, first.player_id, "Ana Silva")
    assert outcomes(cup, text) == ["entered", "entered"]
    claim_place(person(), first.secret)
    assert outcomes(cup, text) == ["entered", "entered"]
    another = read_entrants(text, Choices(tick=frozenset({1})))
    assert plan_import(cup.organizer, cup.event, another).headcount == 1


def test_a_name_that_was_corrected_in_the_file_is_known_by_its_address():
    cup = Cup()
    imported(cup, "Ana Slva,mum@example.org\nBob King,bob@example.org\nCy")
    assert outcomes(cup, "Ana Silva,mum@example.org") == ["entered"]
    text = "Rui Silva,mum@example.org\nAna Silva,mum@example.org\nRobert King,bob@example.org\nCy"
    assert outcomes(cup, text) == ["new", "entered", "entered", "entered"]


def test_the_highest_rating_is_seeded_first_also_when_it_is_added_later():
    cup, text = Cup(), "Bo King\t1420\nAna Silva\t1850\nCy Orr\t900"
    imported(cup, text)
    imported(cup, f"{text}\nDi Fox\t2100\nEd Lee\t1500")
    seeded = cup.event.entries.order_by("hand_seed").values_list("hand_seed", "members__name")
    assert list(seeded) == list(
        enumerate(["Di Fox", "Ana Silva", "Ed Lee", "Bo King", "Cy Orr"], 1)
    )


def test_someone_who_missed_check_in_is_not_entered_a_second_time():
    cup = Cup(check_in_s=7200)
    for claim in imported(cup, "Ana\nBo\nCy")[:2]:
        claim_place(None, claim.secret)
    assert outcomes(cup.start(), "Ana\nBo\nCy") == ["entered", "entered", "problem"]


def test_the_queries_do_not_grow_with_the_list(settings):
    settings.SENDS_MAIL = True

    def queries(size):
        cup = Cup(max_entrants=2)
        set_approval(cup.organizer, approved=True)
        text = "\n".join(f"P{n},p{n}@example.org,{n}" for n in range(1, size))
        with CaptureQueriesContext(connection) as captured:
            imported(cup, text, by_mail=True)
            client = browser_of(cup.organizer)
            assert client.get(reverse("event-claims", args=[cup.id])).status_code == 200
        return len(captured)

    queries(4)
    assert queries(4) == queries(60)


def test_a_refusal_at_the_last_step_imports_nobody():
    cup, players = Cup(), Player.objects.count()
    assert refused(lambda: imported(cup, "Ana,ana@example.org\nBo", by_mail=True)) == "no_mail"
    assert (cup.event.entries.count(), Player.objects.count()) == (0, players)


def test_only_an_organizer_imports_or_reissues():
    cup = Cup(people=1)
    (claim,) = imported(cup, "Ana")
    stranger, listed = cup.people[0], read_entrants("Bo")
    assert refused(lambda: import_entrants(stranger, cup.id, listed, seen="")) == "not_organizer"
    assert refused(reissue_claim, stranger, cup.id, claim.player_id) == "not_organizer"


def test_a_late_import_is_seeded_last():
    cup = Cup(people=2).start()
    imported(cup, "name,seed\nAna,1")
    assert cup.event.stages.get().seedings.get(seed=3).entry.members.get().name == "Ana"


@pytest.mark.django_db(transaction=True)
def test_two_confirmations_at_once_import_once_and_two_claims_let_one_in():
    cup, listed = Cup(), read_entrants("Ana")
    seen = plan_import(cup.organizer, cup.event, listed).digest
    race(*[lambda: import_entrants(cup.organizer, cup.id, listed, seen=seen)] * 2)
    link = Claim.objects.get().get_absolute_url()
    phones = [Client(), Client()]
    race(*[lambda phone=phone: phone.post(link) for phone in phones])
    assert [phone.session[GUEST_KEY] for phone in phones if GUEST_KEY in phone.session] == [
        cup.placed[0].pk
    ]


def test_an_address_never_shows_whose_it_is():
    cup, owner = Cup(), with_address("hidden")
    entering.join_event(owner, cup.id)
    other = with_address("absent")
    text = "One,hidden@example.org\nTwo,absent@example.org"
    assert outcomes(cup, text) == ["new", "new"], "It must not tell who has an account."
    _, second = imported(cup, text)
    assert all(player.is_guest for player in cup.placed[1:])
    assert told("event-claim") == [owner, other]
    assert claim_place(None, second.secret) not in (owner, other)


def test_a_link_makes_one_browser_the_player():
    cup = Cup()
    (claim,) = imported(cup, "Ana")
    link, phone, other = claim.get_absolute_url(), Client(), Client()
    assert "Ana" in other.get(link).text
    assert phone.post(link).url == cup.url
    assert phone.session[GUEST_KEY] == cup.placed[0].pk
    assert phone.get(link).url == cup.url
    assert other.post(link, follow=True).status_code == 410
    assert GUEST_KEY not in other.session
    assert other.get("/claim/nothing/").status_code == 404
    cards = browser_of(cup.organizer).get(reverse("event-claim-cards", args=[cup.id]))
    assert "no unused link" in cards.text


def test_an_account_takes_the_place_and_the_seat_at_a_table_that_is_on():
    cup, account = Cup(people=1), person()
    (claim,) = imported(cup, "Ana")
    seat = seat_of(claim.player, cup.start())
    assert refused(claim_place, cup.people[0], claim.secret) == "already_entered"

    browser_of(account).post(claim.get_absolute_url())
    assert (cup.placed[1], cup.placed[1].name) == (account, "Ana")
    assert (seat_of(account, cup), seat_of(claim.player, cup)) == (seat, None)
    assert cup.running[0].match.seats.get(number=seat).player == account
    assert account in told("seated")
    assert refused(reissue_claim, cup.organizer, cup.id, account.pk) == "has_account"
    assert cup.play_out().ranks == [1, 2]


def test_a_new_link_moves_the_place_and_never_gives_the_guest_away():
    cup, guest = Cup(people=1), create_guest("Old phone")
    (first,) = imported(cup, "Ana")
    assert claim_place(guest, first.secret) == guest
    seat = seat_of(guest, cup.start())

    Notice.objects.update(seen_at=clock.now())
    second = reissue_claim(cup.organizer, cup.id, guest.pk)
    assert refused(claim_place, None, first.secret) == "no_such_claim"
    assert seat_of(guest, cup) == seat
    successor = claim_place(None, second.secret)
    assert successor.notices.filter(kind="seated", seen_at=None).exists()
    assert successor.pk not in (guest.pk, first.player_id)
    assert (seat_of(successor, cup), seat_of(guest, cup)) == (seat, None)


def test_a_new_link_dies_when_its_guest_signs_up():
    cup = Cup()
    guest = claim_place(None, imported(cup, "Ana")[0].secret)
    spare = reissue_claim(cup.organizer, cup.id, guest.pk)
    donor = person()
    Player.objects.filter(pk=donor.pk).update(user=None)
    Player.objects.filter(pk=guest.pk).update(user=donor.user)
    assert refused(claim_place, None, spare.secret) == "claim_used"


def test_a_banned_player_cannot_come_in_by_a_link():
    cup, rogue = Cup(), person()
    ban = {"organization": cup.event.organization, "created_by": cup.organizer}
    Ban.objects.create(player=rogue, created_at=clock.now(), **ban)
    assert refused(claim_place, rogue, imported(cup, "Ana")[0].secret) == "banned"


def test_claiming_checks_in_and_importing_does_not():
    cup = Cup(check_in_s=7200)
    claim_place(None, imported(cup, "Ana\nBo")[0].secret)
    assert [team.is_checked_in for team in cup.record.roster.values()] == [True, False]


def test_links_are_mailed_on_request_once_and_within_a_limit(
    time, settings, mailoutbox, set_limits
):
    settings.SENDS_MAIL = True
    set_limits(links_mailed_a_day=2)
    cup, _ = Cup(), with_address("bo")
    set_approval(cup.organizer, approved=True)
    claims = imported(cup, "Ana,ana@example.org\nBo,bo@example.org\nCy")
    assert not Notice.objects.exclude(due_at=None).exists()

    assert [claim_letters.mail_claims(cup.organizer, cup.id) for _ in range(2)] == [2, 0]
    time.run(60_000)
    mail.send_due_mail()
    assert [letter.to for letter in mailoutbox] == [["ana@example.org"], ["bo@example.org"]]
    for letter, claim in zip(mailoutbox, claims, strict=False):
        assert claim.get_absolute_url() in letter.body
    assert not Notice.objects.exclude(address="").exists()
    imported(cup, "Di,di@example.org")
    assert refused(claim_letters.mail_claims, cup.organizer, cup.id) == "too_many_letters"


def test_deleting_an_account_erases_the_imported_name_and_address():
    cup, account = Cup(), person()
    (claim,) = imported(cup, "Ana Silva,ana@example.org")
    claim_place(account, claim.secret)
    assert "ana@example.org" in browser_of(account).get("/accounts/export/").text
    delete_player(account)
    leave_events(account)
    assert not Claim.objects.exists()
    assert not Player.objects.filter(name="Ana Silva").exists()
