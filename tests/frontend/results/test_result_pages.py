import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.tournaments.events.cup import KNOCKOUT, Cup, person
from tests.tournaments.events.refereeing import begin, catch_up, correct, matches_of, won_by
from tournaments.events.actions.entrants import entering
from tournaments.events.models import Decision, ScoreReport
from tournaments.organizations import audit
from tournaments.players.accounts import delete_player

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

DUELS = {**KNOCKOUT, "table_size": 2}
SECOND_WINS = {"score_1_1": "3", "score_2_1": "7"}


def signed_in(player):
    client = Client()
    client.force_login(player.user)
    return client


def address(route, cup, played=None):
    return reverse(route, args=[cup.id, played.match_id] if played else [cup.id])


def test_a_result_is_previewed_shown_again_when_stale_applied_and_undone():
    cup = Cup(DUELS, people=4).start().play_round()
    semi, staff = matches_of(cup)[0], signed_in(cup.organizer)
    url, loser = address("result-edit", cup, semi), semi.sides.index(max(semi.sides)) + 1
    form = {"revision": 1, f"place_{loser}": 1}
    token = staff.post(url, form).context["preview"].token
    begin(cup.running[0])

    form |= {"step": "apply", "reason": "Swapped <b>slips</b>"}
    stale = staff.post(url, form | {"token": token})
    assert "changed since the preview" in stale.text
    assert "Swapped &lt;b&gt;slips" in stale.text
    assert "Let it stand" in stale.text

    form |= {"token": stale.context["preview"].token, "later": "replay"}
    listed = staff.post(url, form, follow=True).text
    assert "<h2>Set aside</h2>" in listed
    assert "Corrected" in Client().get(cup.url).text
    assert "Swapped &lt;b&gt;slips" in Client().get(address("event-log", cup)).text
    assert "has just changed" in staff.post(url, form).text

    url = reverse("decision-undo", args=[cup.id, Decision.objects.corrections().get().pk])
    form["token"] = staff.get(url).context["preview"].token
    assert "is undone" in staff.post(url, form, follow=True).text
    assert min(semi.sides) in cup.advance().running[0].sides


@pytest.mark.parametrize("typed", ["9" * 40, "-1", "x\0", ""])
def test_bad_scores_are_explained_and_the_others_kept(typed):
    cup = Cup(DUELS, people=2, is_over_the_board=True).start()
    form = {"revision": 0, "step": "save", "score_1_1": "42", "score_2_1": typed}
    page = signed_in(cup.organizer).post(address("result-edit", cup, cup.running[0]), form).text
    assert 'value="42"' in page
    assert "errorlist" in page or "Give everyone a score" in page


def test_players_report_and_confirm_from_their_match_s_address():
    cup = Cup(DUELS, people=2, is_over_the_board=True).start()
    (played,), (ann, bob) = cup.running, map(signed_in, cup.people)
    url = ann.get(played.match.get_absolute_url()).url
    assert "Send the scores" not in Client().get(url).text

    assert "It counts once" in ann.post(url, SECOND_WINS, follow=True).text
    assert 'id="confirm"' in bob.get(url).text
    bob.post(address("result-confirm", cup, played), {"report": ScoreReport.objects.get().pk})

    assert cup.record.results[played.match_id].scores == [3, 7]
    assert "/replay/" not in ann.get(catch_up(cup).url).text
    assert "Over the board" in Client().get(reverse("leaderboards")).text


def test_the_sheet_lists_everyone_in_alphabetical_order_with_a_slip_for_each_match():
    cup, names = Cup(DUELS, is_over_the_board=True), ["ana", "Dag", "Émile", "Fatima", "Zoe"]
    for name in reversed(names):
        entering.join_event(person(name), cup.id)
    cup.start()
    sheet = signed_in(cup.organizer).get(address("event-sheet", cup), {"round": "\0"}).context
    assert [name for name, _, _ in sheet["seats"]] == names
    assert [slip.played for slip in sheet["slips"]] == cup.running


def test_results_are_found_by_name_or_table_with_the_same_queries_at_any_size():
    counts = []
    for people in (4, 8):
        cup = Cup({"format": "swiss", "rounds": 2, "table_size": 2}, people=people).start()
        staff, url = signed_in(cup.play_round().organizer), address("event-results", cup)
        with CaptureQueriesContext(connection) as queries:
            assert len(staff.get(url).context["rows"]) == people
        counts.append(len(queries))
    assert counts[0] == counts[1]

    def found(query):
        return [row["card"].played for row in staff.get(url, {"q": query}).context["rows"]]

    assert [one.table.label for one in found("3")] == ["Table 3"] * 2
    assert [cup.entries[0] in one.sides for one in found(cup.people[0].name.upper())] == [True] * 2
    assert found("nobody\0") == []


def test_the_public_log_has_neither_private_lines_nor_a_deleted_player_s_name():
    cup = Cup(DUELS, people=2).start().play_round()
    (played,), leaver = matches_of(cup), cup.people[0]
    name, url = leaver.name, address("event-log", cup)
    correct(cup, played, won_by(played, cup.entries[1]))
    audit.record(cup.organizer, cup.event, "noted", "For the staff alone.")
    assert name in Client().get(url).text

    delete_player(leaver)

    public = Client().get(url).text
    assert "Corrected Final" in public
    assert name not in public
    assert "For the staff alone." not in public
    assert "For the staff alone." in signed_in(cup.organizer).get(address("event-audit", cup)).text


def test_over_the_board_nobody_is_promised_to_be_taken_to_their_table():
    cup = Cup(people=2, is_over_the_board=True)
    for client in (Client(), signed_in(cup.people[0])):
        assert "you will be told your table" in client.get(cup.url).text


def test_a_match_that_has_not_begun_is_listed_as_waiting():
    cup = Cup(people=2).start()
    page = signed_in(cup.organizer).get(address("event-results", cup)).text
    assert (">waiting<" in page, ">playing<" in page) == (True, False)
