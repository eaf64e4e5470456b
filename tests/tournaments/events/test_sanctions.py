from decimal import Decimal

import pytest

from tests.tournaments.events.cup import KNOCKOUT, SWISS, Cup, person, refused, told
from tests.tournaments.events.deciding import disqualify, give_penalty, revoke_sanction
from tests.tournaments.events.refereeing import correct, won_by
from tests.tournaments.events.staff import staff_of
from tournaments.events import verification
from tournaments.events.actions import over_the_board
from tournaments.events.actions.entrants import entering
from tournaments.matches.play import attend_match
from tournaments.notices.models import Notice
from tournaments.organizations.models import AuditEntry

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def standings(cup):
    record = cup.record
    rows = record.current.format.standings(record.facts_of(record.current))
    return {row.entrant: row for row in rows}


def seated(cup):
    return {entry for played in cup.running for entry in played.sides}


def test_the_leader_is_disqualified_mid_round():
    cup = Cup(SWISS | {"rounds": 3}, people=4).start().play_round()
    leader, paired = cup.entries[0], dict(cup.record.sides)
    (theirs,) = (played for played in cup.running if leader in played.sides)
    (opponent,) = set(theirs.sides) - {leader}
    for entry in theirs.sides:
        attend_match(cup.people[cup.entries.index(entry)], theirs.match_id)
    assert standings(cup)[leader].rank == 1

    disqualify(staff_of(cup), cup.id, leader, "Used a second account")

    result = cup.record.results[theirs.match_id]
    assert result.leavers == [theirs.sides.index(leader) + 1]
    assert (standings(cup)[leader].rank, standings(cup)[opponent].points) == (4, 2)
    assert seated(cup.play_round()) < set(cup.entries[1:])
    assert paired.items() <= cup.record.sides.items()
    assert cup.play_out().ranks[0] == 4
    assert told("event-sanction") == cup.people[:1]
    logged = AuditEntry.objects.get(action="entry-disqualified")
    assert (logged.is_public, logged.reason) == (True, "Used a second account")


def test_the_next_round_starts_after_a_whole_table_is_disqualified():
    cup = Cup(people=4).start()
    barred, other = cup.running
    for entry in barred.sides:
        disqualify(cup.organizer, cup.id, entry, "They fixed the match")
    assert seated(cup.play_round()) == set(other.sides)


def test_revoking_a_disqualification_waits_for_room_if_the_place_was_given_away():
    cup = Cup(SWISS | {"rounds": 3}, people=4, max_entrants=4).start()
    sanction = disqualify(cup.organizer, cup.id, cup.entries[0], "A mistake")
    assert not entering.join_event(person(), cup.id).is_waiting
    revoking = (cup.organizer, cup.id, sanction.pk, "The wrong person")

    assert refused(revoke_sanction, *revoking) == "event_full"
    assert cup.event.sanctions.get().revoked_at is None
    cup.edit(max_entrants=5)
    revoke_sanction(*revoking)
    assert cup.event.entries.get(pk=cup.entries[0]).status == "present"


def test_only_revoking_brings_the_disqualified_back():
    cup = Cup(people=4).start()
    sanction = disqualify(cup.organizer, cup.id, cup.entries[0], "A mistake")
    assert refused(entering.return_to_event, cup.people[0], cup.id) == "disqualified"
    revoke_sanction(cup.organizer, cup.id, sanction.pk, "The wrong person")
    assert seated(cup.play_round()) == set(cup.entries)
    assert refused(revoke_sanction, cup.organizer, cup.id, sanction.pk, "x") == "already_revoked"


def test_someone_who_had_withdrawn_stays_withdrawn_once_reinstated():
    cup = Cup(people=4).start()
    entering.withdraw_from_event(cup.people[0], cup.id)
    sanction = disqualify(cup.organizer, cup.id, cup.entries[0], "A mistake")
    revoke_sanction(cup.organizer, cup.id, sanction.pk, "The wrong person")
    assert standings(cup)[cup.entries[0]].note == "Withdrawn · Did not play"


@pytest.mark.parametrize("points", [None, Decimal("1.5")])
def test_final_ranks_follow_a_sanction_after_the_end_and_its_revocation(points):
    cup = Cup(SWISS | {"rounds": 1}, people=2).start().play_out()
    on_winner = (cup.organizer, cup.id, cup.entries[0])
    sanction = (
        give_penalty(*on_winner, points, "Rude") if points else disqualify(*on_winner, "Rude")
    )
    assert cup.advance().ranks == [2, 1]
    assert list(verification.differences()) == []
    revoke_sanction(cup.organizer, cup.id, sanction.pk, "Upheld on appeal")
    assert cup.advance().ranks == [1, 2]


def test_penalties_add_up_and_stay_in_their_stage():
    cup = Cup(SWISS | {"rounds": 1, "qualify": 2}, SWISS, people=2).start()
    for points in ("0.25", "0.5"):
        give_penalty(cup.organizer, cup.id, cup.entries[0], Decimal(points), "Late")
    row = standings(cup)[cup.entries[0]]
    assert (row.points, row.note) == (-0.75, "Penalty of 0.75 points")
    assert standings(cup.play_round())[cup.entries[0]].points == 0


def test_a_sanction_that_cannot_be_given_is_refused():
    cup, knockout = Cup(people=2), Cup(KNOCKOUT, people=2).start()
    on_first, one = (cup.organizer, cup.id, cup.entries[0]), Decimal(1)
    assert refused(disqualify, *on_first, "Early") == "no_standings"
    cup.start()
    assert refused(disqualify, *on_first, " ") == "reason_needed"
    assert refused(disqualify, cup.people[1], *on_first[1:], "Rival") == "not_referee"
    assert refused(disqualify, *on_first[:2], knockout.entries[0], "Stranger") == "not_entered"
    for points in ("0", "-1", "0.001", "101", "NaN", "sNaN", "1e999999"):
        assert refused(give_penalty, *on_first, Decimal(points), "Late") == "bad_points"
    in_knockout = (knockout.organizer, knockout.id, knockout.entries[0])
    assert refused(give_penalty, *in_knockout, one, "Late") == "no_points"


def test_the_reason_stays_with_someone_whose_disqualification_ends_the_event():
    cup = Cup(KNOCKOUT, people=2, is_over_the_board=True).start()
    disqualify(cup.organizer, cup.id, cup.entries[0], "Moved a tile")
    assert cup.advance().event.is_over
    unseen = Notice.objects.filter(seen_at=None, path=cup.url).order_by("player")
    assert [one.kind for one in unseen] == ["event-sanction", "event-finished"]


@pytest.mark.slow
def test_no_score_lifts_someone_who_was_disqualified_before_their_match_opened():
    cup = Cup(SWISS | {"table_size": 3}, people=3, is_over_the_board=True).start()
    disqualify(cup.organizer, cup.id, cup.entries[0], "Cheated")
    correct(cup, cup.running[0], None)
    (replay,) = cup.running
    over_the_board.enter_scores(
        cup.organizer, cup.id, replay.match_id, won_by(replay, cup.entries[0])
    )
    assert cup.record.parts_in(replay)[cup.entries[0]].place == 3
