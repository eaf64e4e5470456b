import pytest

from tests.tournaments.events.cup import KNOCKOUT, SWISS, Cup, person, refused, told
from tests.tournaments.events.staff import staff_of
from tournaments.events.actions.control import pausing
from tournaments.events.actions.control.held_draws import publish_draw, redraw, swap_seats
from tournaments.events.actions.entrants import entering
from tournaments.events.reads.held_draws import as_swapped, held_draw

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def under_review(*stages, **terms):
    return Cup(*stages, reviews_draws=True, **terms).start()


def as_seen(cup):
    return cup.organizer, cup.id, held_draw(cup.event).version


def tables(cup):
    return as_swapped(held_draw(cup.event), cup.record).tables


def publish(cup):
    publish_draw(*as_seen(cup))
    return cup.advance()


def test_each_draw_waits_for_an_organizer_who_is_told_once(time):
    cup = under_review(bots=4, break_s=30).advance()
    assert (cup.rounds, cup.event.due_at, told("draw-held")) == (0, None, [cup.organizer])
    assert refused(publish_draw, staff_of(cup), *as_seen(cup)[1:]) == "not_organizer"
    assert held_draw(publish(cup).play_round().event) is None
    time.run(30_000)
    assert (cup.advance().rounds, cup.event.due_at) == (1, None)
    assert publish(cup).play_round().event.is_over


def test_a_swap_moves_a_bye_and_the_tables_tell_of_it():
    cup = under_review(bots=3)
    (first, second), (resting,) = (table.sides for table in tables(cup))
    swap_seats(*as_seen(cup), second, resting)
    record = publish(cup.advance()).record
    drawn = record.facts_of(record.current).tables
    assert [table.sides for table in drawn] == [(first, resting), (second,)]
    swapped = f"The organizer swapped {{{second}}} and {{{resting}}}."
    assert [[reason.text for reason in table.reasons] for table in drawn] == [[swapped]] * 2


def test_a_swap_that_makes_a_rematch_or_a_second_bye_is_warned_of():
    cup = publish(under_review(bots=3))
    (played,) = cup.running
    pair, (resting,) = (table.sides for table in tables(cup.play_round()))
    (had_bye,) = set(pair) - set(played.sides)
    swap_seats(*as_seen(cup), had_bye, resting)
    warnings = [one.text for table in tables(cup) for one in table.reasons if one.compromise]
    assert [text.split("} ")[-1] for text in warnings] == [
        "have met before.",
        "has had a bye before.",
    ]


@pytest.mark.parametrize("stage", [KNOCKOUT, {"format": "double-elimination"}])
def test_a_bracket_whose_first_round_was_reseated_ranks_everyone(stage):
    cup = under_review(stage, bots=5)
    bye, table = (
        next(one for one in tables(cup) if one.is_bye == is_it) for is_it in (True, False)
    )
    swap_seats(*as_seen(cup), bye.sides[0], table.sides[0])
    one, other = (table.sides[0] for table in tables(publish(cup).play_round())[:2])
    assert refused(swap_seats, *as_seen(cup), one, other) == "fixed_tables"
    while held_draw(cup.event):
        publish(cup).play_round()
    assert cup.ranks[0] == 1
    assert cup.ranks.count(1) == cup.ranks.count(2) == 1


def test_a_round_robin_changes_seats_but_not_opponents():
    cup = under_review({"format": "round-robin"}, bots=4)
    (first, second), (third, _) = (table.sides for table in tables(cup))
    assert refused(swap_seats, *as_seen(cup), first, third) == "fixed_tables"
    assert refused(swap_seats, *as_seen(cup), first, 10**30) == "bad_swap"
    swap_seats(*as_seen(cup), first, second)
    assert tables(cup)[0].sides == (second, first)


def test_a_draw_whose_field_has_changed_must_be_drawn_again():
    cup = under_review(SWISS, people=3)
    late = entering.join_event(person(), cup.id)
    assert refused(publish_draw, *as_seen(cup)) == "draw_outdated"
    assert held_draw(cup.advance().event).is_outdated
    redraw(*as_seen(cup))
    assert any(late.pk in played.sides for played in publish(cup).running)


def test_a_held_draw_is_dropped_when_too_few_are_left():
    cup = under_review(people=2)
    entering.withdraw_from_event(cup.people[0], cup.id)
    assert cup.advance().event.is_over
    assert refused(publish_draw, cup.organizer, cup.id, "") == "event_over"


def test_a_draw_is_not_published_during_a_pause():
    cup = under_review(bots=2)
    pausing.pause_event(cup.organizer, cup.id)
    assert refused(publish_draw, *as_seen(cup)) == "paused"


def test_an_arena_has_no_draws_to_review():
    cup = under_review(SWISS | {"rounds": 1, "qualify": 2}, {"format": "arena"}, bots=2)
    assert len(publish(cup).play_round().running) == 1
    assert cup.record.current.number == 2
