"""Each form is sent as a browser would send it: with whatever the page filled in."""

import pytest

from tests.frontend.results.test_result_pages import address, signed_in
from tests.tournaments.events.cup import IN_TEAMS, Cup
from tournaments.events.actions.over_the_board import report_scores
from tournaments.events.reads.scoresheets import SideScore
from tournaments.matches.models import Result
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.matches.rulings import rule_result

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time"), pytest.mark.slow]

ONE_TABLE = {"format": "swiss", "rounds": 1, "table_size": 4}


def send(client, url, **changes):
    form = client.get(url).context["form"]
    shown = {field.name: field.value() for field in form}
    filled = {name: value for name, value in shown.items() if value is not None}
    return client.post(url, filled | changes)


def corrected(outcome, **changes):
    cup = Cup(ONE_TABLE, people=4).start()
    (played,) = cup.running
    rule_result(played.match_id, outcome, replaces=0)
    staff, url = signed_in(cup.organizer), address("result-edit", cup, played)
    page = send(staff, url, revision=1, **changes)
    if page.context.get("problem"):
        return page.context["problem"]
    token = page.context["preview"].token
    send(staff, url, revision=1, step="apply", reason="Misread", token=token, **changes)
    result = Result.objects.get(match=played.match_id, revision=2)
    return result.places, result.leavers


BY_PROGRESS = Outcome(Source.PLAY, places=(2, 1, 4, 3), scores=(2, 3, 0, 0))
FIRST_LEFT = Outcome(Source.PLAY, places=(4, 1, 2, 3), scores=(8, 3, 2, 1), leavers=(1,))
BY_REFEREE = Outcome(Source.REFEREE, places=(1, 2, 3, 4), scores=(2, 3, 1, 0))


@pytest.mark.parametrize(
    ("outcome", "changes", "places", "leavers"),
    [
        (BY_PROGRESS, {"score_1_1": 3, "score_2_1": 1}, [1, 2, 4, 3], []),
        (BY_PROGRESS, {"score_1_1": 0}, [2, 1, 2, 2], []),
        (BY_PROGRESS, {"score_2_1": 1, "place_2": 1}, [2, 1, 4, 3], []),
        (BY_PROGRESS, {"place_3": 3, "place_4": 3}, [2, 1, 3, 3], []),
        (FIRST_LEFT, {"score_4_1": 5}, [4, 2, 3, 1], [1]),
        (FIRST_LEFT, {"score_1_1": 9}, [1, 2, 3, 4], []),
        (FIRST_LEFT, {"place_1": 2}, [2, 1, 3, 4], []),
        (BY_REFEREE, {"score_2_1": 4}, [2, 1, 3, 4], []),
    ],
)
def test_corrected_places_follow_the_scores_unless_one_is_set(outcome, changes, places, leavers):
    assert corrected(outcome, **changes) == (places, leavers)


@pytest.mark.parametrize("outcome", [BY_PROGRESS, FIRST_LEFT, BY_REFEREE])
def test_a_form_that_is_sent_unchanged_changes_nothing(outcome):
    assert "as it stands" in corrected(outcome)


def test_nor_does_that_of_a_team_match_which_stores_each_team_s_total():
    cup = Cup({**ONE_TABLE, "table_size": 2}, people=4, **IN_TEAMS).start()
    (played,) = cup.running
    tallies = ((2, 70), (1, 50), (1, 40), (2, 66))
    outcome = Outcome(Source.PLAY, places=(3, 1, 3, 1), scores=(3, 3, 3, 3), tallies=tallies)
    rule_result(played.match_id, outcome, replaces=0)
    page = send(signed_in(cup.organizer), address("result-edit", cup, played), revision=1)
    assert "as it stands" in page.context["problem"]


@pytest.mark.parametrize(
    ("changes", "places"),
    [({}, [2, 1, 3, 4]), ({"score_4_1": 3}, [2, 1, 4, 3]), ({"score_1_1": 8}, [1, 2, 3, 4])],
)
def test_a_reported_tie_break_lasts_as_long_as_its_tie(changes, places):
    cup = Cup(ONE_TABLE, people=4, is_over_the_board=True).start()
    (played,) = cup.running
    sheet = [SideScore((7,)), SideScore((7,), 1), SideScore((2,)), SideScore((1,))]
    report_scores(cup.people[0], cup.id, played.match_id, sheet)
    url = address("result-edit", cup, played)
    send(signed_in(cup.organizer), url, revision=0, step="save", **changes)
    assert cup.record.results[played.match_id].places == places


@pytest.mark.parametrize("route", ["result-edit", "result-report"])
def test_a_blank_beside_scores_is_refused_even_with_a_place_and_the_rest_is_kept(route):
    cup = Cup(ONE_TABLE, people=4, is_over_the_board=True).start()
    client = signed_in(cup.organizer if route == "result-edit" else cup.people[0])
    typed = {"score_1_1": "7", "score_2_1": "7", "score_3_1": "2", "place_2": "1"}
    page = send(client, address(route, cup, cup.running[0]), revision=0, step="save", **typed)
    assert "A score is missing" in page.text
    assert {name: page.context["form"][name].value() for name in typed} == typed
    assert not Result.objects.exists()
