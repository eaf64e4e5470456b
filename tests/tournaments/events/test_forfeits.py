"""Whoever is disqualified or banned forfeits by every route, and a partner loses nothing by it."""

import pytest

from tests.tournaments.events import deciding
from tests.tournaments.events.cup import IN_TEAMS, KNOCKOUT, Cup
from tests.tournaments.events.refereeing import begin, catch_up, correct, differences, won_by
from tournaments.core import clock
from tournaments.events.actions import over_the_board
from tournaments.events.actions.entrants import entering
from tournaments.events.actions.entrants.bans import ban_player
from tournaments.events.decisions import leaving
from tournaments.events.reads.scoresheets import SideScore, outcome_in
from tournaments.formats.facts import Status
from tournaments.formats.verdict import judge
from tournaments.matches.models import LogEntry, Match
from tournaments.matches.referee.commands import Act, Arrive
from tournaments.matches.referee.state import Kind
from tournaments.matches.store import submit
from tournaments.matches.tables import TablePlan, open_tables
from tournaments.players.models import Player
from tournaments.ratings.models import LedgerRow
from workers.players import BAN_LISTENERS

pytestmark = [pytest.mark.slow, pytest.mark.django_db, pytest.mark.usefixtures("time", "nudges")]


def one_table(size, rounds=1, **terms):
    stage = {"format": "swiss", "rounds": rounds, "table_size": size}
    cup = Cup(stage, people=size, **terms).start()
    (played,) = cup.running
    return cup, played


def resign(match_id, player):
    submit(
        match_id, Act(player.pk, f"resign-{player.pk}", None, {"type": "resign"}, clock.now_ms())
    )


def disqualify(cup, number):
    return deciding.disqualify(cup.organizer, cup.id, cup.entries[number - 1], "Cheating")


def ban_from_site(player):
    Player.objects.filter(pk=player.pk).update(banned_at=clock.now(), ban_reason="Cheating")
    player.refresh_from_db()
    for listener in BAN_LISTENERS:
        listener(player)


def places(cup, played):
    """In the order of joining."""
    parts = cup.record.parts_in(played)
    return [parts[entry].place for entry in cup.entries]


def gains(cup):
    catch_up(cup)
    rows = {row.player_id: row.mu - row.mu_before for row in LedgerRow.objects.all()}
    return [rows.get(player.pk, 0) for player in cup.people]


def scores(cup, played, *figures):
    by_entry = dict(zip(cup.entries, figures, strict=True))
    return [SideScore((by_entry[entry],)) for entry in played.sides]


ROUTES = {
    "disqualified": lambda cup: disqualify(cup, 2),
    "club ban": lambda cup: ban_player(cup.organizer, cup.id, cup.people[1].pk, "Cheating"),
    "site ban": lambda cup: ban_from_site(cup.people[1]),
}


@pytest.mark.parametrize("route", ROUTES)
def test_they_rank_below_those_who_had_resigned_and_lose_rating(route):
    cup, played = one_table(4)
    begin(played)
    resign(played.match_id, cup.people[3])
    resign(played.match_id, cup.people[2])
    ROUTES[route](cup)

    assert places(cup, played) == [1, 4, 2, 3]
    assert gains(cup)[1] == min(gains(cup)) < 0
    assert differences() == []


def test_resigning_first_does_not_save_a_place():
    cup, played = one_table(4)
    begin(played)
    resign(played.match_id, cup.people[3])
    resign(played.match_id, cup.people[1])
    disqualify(cup, 2)
    resign(played.match_id, cup.people[2])

    assert places(cup, played) == [1, 4, 2, 3]


def test_the_forfeit_can_be_foreseen_without_a_write():
    cup, played = one_table(3)
    begin(played)
    record, logged = cup.record, LogEntry.objects.count()
    record.roster[cup.entries[1]].entry.status = Status.DISQUALIFIED
    assert leaving.outcome_of_forfeit(record, played, {cup.entries[1]}, cup.organizer) is None
    assert LogEntry.objects.count() == logged

    resign(played.match_id, cup.people[2])
    foreseen = leaving.outcome_of_forfeit(record, played, {cup.entries[1]}, cup.organizer)
    disqualify(cup, 2)
    assert foreseen == outcome_in(Match.objects.get().result)


def test_their_own_report_of_a_win_does_not_make_them_first():
    cup, played = one_table(3, is_over_the_board=True)
    report = over_the_board.report_scores(
        cup.people[0], cup.id, played.match_id, scores(cup, played, 9, 5, 2)
    )
    disqualify(cup, 1)
    over_the_board.confirm_report(cup.people[1], cup.id, played.match_id, report.pk)

    assert places(cup, played) == [3, 1, 2]
    assert gains(cup)[0] < 0


@pytest.mark.parametrize("figures", [(9, 2), (2, 9)], ids=["won", "lost"])
def test_at_a_real_table_of_two_that_has_reported_it_is_a_rated_loss(figures):
    cup, played = one_table(2, is_over_the_board=True)
    over_the_board.report_scores(
        cup.people[0], cup.id, played.match_id, scores(cup, played, *figures)
    )
    disqualify(cup, 1)

    assert places(cup, played) == [2, 1]
    assert gains(cup)[0] < 0 < gains(cup)[1]
    assert differences() == []


def test_a_referees_scores_give_them_no_place_until_it_is_revoked():
    cup, played = one_table(3, is_over_the_board=True)
    sanction = disqualify(cup, 1)
    over_the_board.enter_scores(
        cup.organizer, cup.id, played.match_id, scores(cup, played, 9, 5, 2)
    )
    assert places(cup, played) == [3, 1, 2]

    catch_up(cup)
    correct(cup, played, scores(cup, played, 9, 2, 5))
    assert places(cup, played) == [3, 2, 1]

    deciding.revoke_sanction(cup.organizer, cup.id, sanction.pk, "A mistake")
    correct(cup, played, scores(cup, played, 10, 2, 5))
    assert places(cup, played) == [1, 3, 2]


def test_a_match_that_had_ended_before_is_not_forfeited_by_a_correction():
    cup, played = one_table(2, is_over_the_board=True)
    over_the_board.enter_scores(cup.organizer, cup.id, played.match_id, scores(cup, played, 9, 5))
    catch_up(cup)
    disqualify(cup, 1)
    correct(cup, played, scores(cup, played, 9, 6))

    assert places(cup, played) == [1, 2]


@pytest.mark.parametrize("size", [2, 3])
def test_a_reported_win_counts_although_the_winner_has_gone_home(size):
    cup, played = one_table(size, is_over_the_board=True)
    sheet = won_by(played, cup.entries[0])
    report = over_the_board.report_scores(cup.people[0], cup.id, played.match_id, sheet)
    entering.withdraw_from_event(cup.people[0], cup.id)
    over_the_board.confirm_report(cup.people[1], cup.id, played.match_id, report.pk)

    winner = cup.record.parts_in(played)[cup.entries[0]]
    assert (winner.place, winner.score) == (1, 9)
    assert gains(cup)[0] > 0


@pytest.mark.parametrize("has_begun", [False, True])
@pytest.mark.parametrize("stage", [KNOCKOUT, {"format": "swiss", "rounds": 1}], ids=str)
def test_a_lead_in_a_series_does_not_give_them_the_table(stage, has_begun):
    cup = Cup({**stage, "table_size": 3, "series": 3}, people=3).start().play_round().play_round()
    (last,) = cup.running
    if has_begun:
        begin(last)
    disqualify(cup, 1)
    if has_begun:
        resign(last.match_id, cup.people[2])
    catch_up(cup.advance().play_out(absent=cup.entries[:1]))

    facts = cup.record.facts_of(cup.record.current)
    (table,) = facts.tables
    placed = dict(zip(table.sides, judge(facts, table).places, strict=True))
    assert [placed[entry] for entry in cup.entries] == [3, 1, 2]
    assert cup.ranks == [3, 1, 2]


def test_they_lose_a_play_off_that_has_begun():
    cup = Cup(KNOCKOUT, people=2).start().play_round(merit=lambda entry: 0)
    (played,) = cup.running
    begin(played)
    disqualify(cup, 1)

    assert (played.is_playoff, places(cup, played)) == (True, [2, 1])
    assert catch_up(cup).ranks == [2, 1]


def test_a_disqualified_team_loses():
    cup = Cup(KNOCKOUT, people=4, **IN_TEAMS).start()
    (played,) = cup.running
    begin(played)
    out = cup.record.roster[played.sides[0]]
    deciding.disqualify(cup.organizer, cup.id, out.id, "Cheating")

    assert [gain < 0 for gain in gains(cup)] == [one in out.players for one in cup.people]


@pytest.mark.parametrize("route", ["club ban", "site ban"])
def test_a_partners_ban_in_an_event_moves_no_rating(route):
    cup = Cup(KNOCKOUT, people=4, **IN_TEAMS).start()
    (played,) = cup.running
    begin(played)
    ROUTES[route](cup)

    assert gains(cup) == [0, 0, 0, 0]
    assert Match.objects.get(pk=played.match_id).result.source == "void"
    assert cup.event.is_over
    assert differences() == []


@pytest.mark.parametrize("has_begun", [True, False])
def test_a_partners_ban_voids_a_ranked_match(has_begun):
    cup = Cup(people=4, **IN_TEAMS)
    (match,) = open_tables([TablePlan(cup.event.rules, cup.people, {"teams": True}, Kind.RANKED)])
    for player in cup.people if has_begun else ():
        submit(match.pk, Arrive(player.pk))
    ban_from_site(cup.people[0])

    assert Match.objects.get().result.source == "void"
    assert gains(cup) == [0, 0, 0, 0]
