"""A table names who sat at it, and ratings, trophies and circuit points go to them."""

import pytest

from tests.tournaments.events.cup import KNOCKOUT, Cup, person
from tests.tournaments.events.refereeing import catch_up, correct, differences, matches_of, won_by
from tournaments.events.actions import over_the_board
from tournaments.events.changes import changing
from tournaments.events.decisions.corrections import CORRECTED
from tournaments.events.decisions.deciding import Consent, decide
from tournaments.events.decisions.substitutions import Substitution
from tournaments.events.entries.place_moves import move_place
from tournaments.events.models import EntryPlayer
from tournaments.notices.models import Notice
from tournaments.ranked.circuits.organizing import add_event, create_circuit
from tournaments.ranked.circuits.table import table_of
from tournaments.ratings.models import Rating, Trophy

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "nudges")]
THREE_ROUNDS = {"format": "round-robin"}


def substitute(cup, player, newcomer=None):
    """As when an account accepts its invitation."""
    newcomer = newcomer or person()
    decide(cup.organizer, cup.id, Substitution(player.pk, substitute=newcomer), Consent())
    return newcomer


def sat_for(cup, entry):
    sitters = cup.record.sitters
    theirs = (played for played in matches_of(cup) if entry in played.sides)
    return [sitters.in_match(played)[entry].players[0] for played in theirs]


def trophies():
    return {trophy.player: trophy.rank for trophy in Trophy.objects.filter(kind="event")}


def points(cup):
    circuit = create_circuit(cup.organizer, cup.event.organization_id, "Winter")
    add_event(cup.organizer, circuit.pk, cup.id)
    return {row.player_id: row.total for row in table_of(circuit)}


def test_a_substitute_takes_the_seat_at_a_drawn_real_table_and_is_rated():
    cup = Cup(KNOCKOUT, people=2, is_over_the_board=True).start()
    (played,), (absent, other) = cup.running, cup.people
    newcomer = substitute(cup, absent)
    over_the_board.enter_scores(
        cup.organizer, cup.id, played.match_id, won_by(played, cup.entries[0])
    )
    catch_up(cup)

    assert {rating.player for rating in Rating.objects.all()} == {newcomer, other}
    assert trophies() == {newcomer: 1}
    assert Notice.objects.filter(player=newcomer, kind="drawn").exists()
    assert differences() == []


def test_a_real_table_that_has_reported_stays_with_who_played():
    cup = Cup(KNOCKOUT, people=2, is_over_the_board=True).start()
    (played,), (first, second) = cup.running, cup.people
    sheet = won_by(played, cup.entries[0])
    report = over_the_board.report_scores(first, cup.id, played.match_id, sheet)
    substitute(cup, first)
    over_the_board.confirm_report(second, cup.id, played.match_id, report.pk)
    catch_up(cup)

    assert {rating.player for rating in Rating.objects.all()} == {first, second}
    assert trophies() == {first: 1}


def test_two_who_shared_an_entry_both_have_its_trophy_and_share_its_points():
    cup = Cup(THREE_ROUNDS, people=4, is_over_the_board=True).start()
    first = cup.people[0]
    cup.play_round().play_round()
    newcomer = substitute(cup, first)
    catch_up(cup.play_out())

    assert sat_for(cup, cup.entries[0]) == [first, first, newcomer]
    assert trophies() == {first: 1, newcomer: 1, cup.people[1]: 2, cup.people[2]: 3}
    earned = points(cup)
    assert (earned[first.pk], earned[newcomer.pk]) == (47, 23)
    assert differences() == []


def test_whoever_played_a_corrected_match_is_told_their_result():
    cup = Cup(THREE_ROUNDS, people=4).start()
    played = next(one for one in cup.running if cup.entries[0] in one.sides)
    cup.play_round()
    newcomer = substitute(cup, cup.people[0])
    correct(cup, played, won_by(played, max(played.sides)))

    notices = Notice.objects.filter(kind=CORRECTED, player__in=[cup.people[0], newcomer])
    told = {notice.player: "2nd" in str(notice.message) for notice in notices}
    assert told == {cup.people[0]: True, newcomer: False}


def test_someone_who_goes_on_as_another_player_is_no_substitute():
    cup = Cup(THREE_ROUNDS, people=4).start()
    cup.play_round()
    account = person()
    with changing(cup.id) as event:
        move_place(event, EntryPlayer.objects.get(player=cup.people[0]), account)
    cup.play_out()

    assert sat_for(cup, cup.entries[0]) == [account] * 3
    assert cup.people[0] not in trophies()
    assert points(cup)[account.pk] == 70


def test_a_top_seed_who_had_a_bye_and_never_came_wins_nothing():
    cup = Cup(KNOCKOUT, people=3).start()
    (semi,) = cup.running
    (missing,) = set(cup.entries) - set(semi.sides)
    catch_up(cup.play_out(absent=[missing]))

    never_came = cup.people[cup.entries.index(missing)]
    assert sorted(trophies().values()) == [1, 2]
    assert never_came not in trophies()
    assert never_came.pk not in points(cup)
    assert differences() == []
