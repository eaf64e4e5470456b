"""The score form ticks "Absent" for someone who has gone home. A score typed for them counts."""

import pytest

from tests.frontend.results.test_result_pages import address, signed_in
from tests.frontend.results.test_score_forms import send
from tests.tournaments.events.cup import Cup
from tournaments.events.actions.entrants.entering import withdraw_from_event
from tournaments.events.models import ScoreReport

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "nudges"), pytest.mark.slow]


def winner_has_left(size):
    stage = {"format": "swiss", "rounds": 1, "table_size": size}
    cup = Cup(stage, people=size, is_over_the_board=True).start()
    (played,) = cup.running
    withdraw_from_event(cup.people[0], cup.id)
    scores = {entry: 9 - 2 * number for number, entry in enumerate(cup.entries)}
    typed = {f"score_{n}_1": scores[entry] for n, entry in enumerate(played.sides, start=1)}
    return cup.advance(), played, typed


def winners_part(cup, played):
    side = cup.record.parts_in(played)[cup.entries[0]]
    return side.place, side.score


def test_from_a_referee():
    cup, played, typed = winner_has_left(3)
    staff, url = signed_in(cup.organizer), address("result-edit", cup, played)
    send(staff, url, revision=0, step="save", **typed)
    assert winners_part(cup, played) == (1, 9)


def test_from_another_player():
    cup, played, typed = winner_has_left(3)
    send(signed_in(cup.people[1]), address("result-report", cup, played), **typed)
    report = ScoreReport.objects.get()
    assert (report.scores[played.sides.index(cup.entries[0])], report.forfeits) == (9, [])


def test_after_the_walkover_that_leaving_a_table_of_two_gave():
    cup, played, typed = winner_has_left(2)
    staff, url = signed_in(cup.organizer), address("result-edit", cup, played)
    token = send(staff, url, revision=1, **typed).context["preview"].token
    send(staff, url, revision=1, step="apply", reason="They had played", token=token, **typed)
    assert winners_part(cup, played) == (1, 9)
