"""Faults met on other platforms, through the stored event rather than the formats alone."""

import pytest

from tests.tournaments.events.cup import KNOCKOUT, Cup
from tournaments.events.actions.entrants import entering
from tournaments.events.models import Entry, TableMatch
from tournaments.formats.facts import Status
from tournaments.matches import rulings
from tournaments.matches.advance import advance_match

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

DOUBLE = {"format": "double-elimination"}


def test_byes_cascade_in_a_double_elimination_of_seven():
    cup = Cup(DOUBLE, bots=7).start().play_out()
    assert [len(played.sides) for played in TableMatch.objects.all()] == [2] * 12
    assert cup.ranks == [1, 2, 3, 4, 5, 5, 7]


def test_a_withdrawal_from_the_upper_bracket_leaves_no_hole_in_the_lower():
    cup = Cup(DOUBLE, people=8).start()
    for played in cup.running:
        cup.decide(played)
    entering.withdraw_from_event(cup.people[0], cup.id)
    assert cup.advance().play_out().ranks[1:4] == [1, 2, 3]
    assert sum(cup.entries[0] in played.sides for played in TableMatch.objects.all()) == 1


def test_the_final_resolves_when_nobody_attends_a_semi_final(time):
    cup = Cup(KNOCKOUT, people=4).start()
    attended, deserted = cup.running
    cup.decide(attended)
    time.run(120_000)
    advance_match(deserted.match_id)
    assert cup.advance().event.status == "finished"
    assert Entry.objects.get(rank=1).pk == min(attended.sides)


def test_a_tie_across_the_cut_is_played_off_twice_and_then_goes_to_the_higher_seed():
    cup = Cup(KNOCKOUT | {"table_size": 4, "advance": 2}, people=8).start()
    tied, other = cup.running
    seeds = sorted(tied.sides)
    cup.decide(other)
    cup.decide(tied, merit=dict(zip(seeds, (10, 8, 8, 3), strict=True)).get)
    for _ in range(2):
        (playoff,) = cup.advance().running
        assert (playoff.is_playoff, sorted(playoff.sides)) == (True, seeds[1:3])
        cup.decide(playoff, merit=lambda _: 0)
    (final,) = cup.advance().running
    assert set(final.sides) & set(seeds) == set(seeds[:2])


def test_a_slow_table_in_the_last_round_is_waited_for_and_counts(time):
    cup = Cup({"format": "swiss", "rounds": 1}, bots=4).start()
    quick, slow = cup.running
    cup.decide(quick)
    time.run(24 * 3_600_000)
    assert cup.advance().event.is_running
    cup.play_round(merit=lambda entry: entry)
    assert Entry.objects.get(pk=max(slow.sides)).rank == 1


def test_the_next_round_starts_when_a_whole_table_is_disqualified():
    cup = Cup(people=4).start()
    barred, other = cup.running
    cup.decide(other)
    Entry.objects.filter(pk__in=barred.sides).update(status=Status.DISQUALIFIED)
    for seat in barred.match.seats.all():
        rulings.remove_player(barred.match_id, seat.player_id)
    (played,) = cup.advance().running
    assert (cup.rounds, set(played.sides)) == (2, set(other.sides))
