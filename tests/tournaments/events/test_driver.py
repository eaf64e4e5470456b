from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.rows import rows_read
from tests.tournaments.events.cup import HOUR_MS, KNOCKOUT, SWISS, Cup
from tests.tournaments.events.refereeing import begin
from tournaments.core import clock
from tournaments.core.due import lease
from tournaments.events import verification
from tournaments.events.actions.entrants import entering
from tournaments.events.driver import wakeups
from tournaments.events.models import Entry, Event, Seeding, Table, TableMatch
from tournaments.formats.facts import Status
from tournaments.matches.advance import advance_match
from tournaments.matches.models import LogEntry, Match, Result
from tournaments.matches.referee.outcome import Source
from tournaments.matches.settling import settle_results
from tournaments.notices.models import Notice
from tournaments.ratings.models import Rating
from tournaments.ratings.pools import pool_for

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def stored_rows():
    models = (Seeding, Table, TableMatch, Match, LogEntry, Result, Notice)
    return [model.objects.count() for model in models], list(Event.objects.values())


def test_the_sweep_finds_an_event_at_its_start_and_not_before(time):
    cup = Cup(people=4)
    time.run(HOUR_MS - 1000)
    assert cup.advance().event.is_scheduled
    assert lease(Event.objects.all()) == []
    time.run(2000)
    assert lease(Event.objects.all()) == [cup.id]
    assert len(cup.advance().running) == 2
    assert cup.event.due_at is None


def test_each_player_is_called_to_a_table_on_the_events_terms(settings):
    settings.CLOCK_RATE = 4
    cup = Cup(people=2, no_show_s=300, options={"pace": "fast"})
    settings.CLOCK_RATE = 1
    (played,) = cup.start().running
    match = played.match
    assert (match.clock_rate, match.no_show_ms, match.options["pace"]) == (4, 300_000, "fast")
    calls = Notice.objects.filter(kind="seated", path=match.get_absolute_url())
    assert {call.player for call in calls} == set(cup.people)
    assert calls[0].text == "Your table is ready: Club night, Round 1, Table 1"


@pytest.mark.parametrize("people", [0, 1])
def test_too_few_entrants_cancel_it_with_the_reason(time, people):
    cup = Cup(people=people)
    time.run(HOUR_MS)
    event = cup.advance().event
    assert (event.status, event.due_at) == ("cancelled", None)
    assert "at least 2 players" in event.cancel_reason
    assert Notice.objects.filter(kind="event-cancelled").count() == people


@pytest.mark.parametrize(
    "stages",
    [
        [{"format": "swiss", "rounds": 4}],
        [{"format": "round-robin"}],
        [KNOCKOUT | {"table_size": 4, "advance": 2}],
        [{"format": "double-elimination", "series": 3}],
        [{"format": "round-robin", "groups": 2, "qualify": 4}, KNOCKOUT],
    ],
    ids=lambda stages: "+".join(stage["format"] for stage in stages),
)
def test_every_step_is_safe_twice_up_to_a_winner(time, stages):
    cup = Cup(*stages, people=1, bots=6)
    time.run(HOUR_MS)
    while not cup.advance().event.is_over:
        once = stored_rows()
        cup.advance()
        assert stored_rows() == once
        assert cup.running
        for played in cup.running:
            cup.decide(played)
    once = stored_rows()
    cup.advance()
    assert stored_rows() == once
    assert cup.ranks[0] == 1
    assert min(cup.ranks[1:]) == 2
    assert Notice.objects.get(kind="event-finished").text.endswith("You came 1st of 7.")
    assert list(verification.differences()) == []


def test_an_arena_wakes_by_itself_and_ends_on_the_events_clock(time, settings):
    settings.CLOCK_RATE = 10
    cup = Cup({"format": "arena", "minutes": 5}, bots=4).start()
    assert cup.play_round().running == []
    assert cup.event.due_at == clock.now() + timedelta(milliseconds=500)
    time.run(500)
    assert len(cup.advance().running) == 2
    time.run(30_000)
    assert cup.advance().event.is_running
    assert cup.play_round().event.status == "finished"


def test_a_round_opens_with_the_same_queries_at_any_size():
    def queries(bots):
        cup = Cup(bots=bots, people=2).start()
        for played in cup.running:
            cup.decide(played)
        with CaptureQueriesContext(connection) as captured:
            cup.advance()
        assert len(cup.running) == bots // 2 + 1
        return len(captured)

    assert queries(2) == queries(38)


def test_a_break_runs_on_the_events_clock_and_the_draw_follows_it(time, settings):
    settings.CLOCK_RATE = 10
    cup = Cup(people=4, break_s=60).start().play_round()
    ends_at = clock.now() + timedelta(seconds=6)
    time.run(5999)
    assert (cup.advance().rounds, cup.event.due_at) == (1, ends_at)
    entering.withdraw_from_event(cup.people[0], cup.id)
    time.run(1)
    (played,) = cup.advance().running
    assert cup.entries[0] not in played.sides


def test_settling_only_makes_the_event_due():
    cup = Cup(bots=2).start()
    cup.decide(cup.running[0])
    settle_results(Result.objects.all(), [wakeups.note_results])
    assert (cup.rounds, cup.event.due_at) == (1, clock.now())


def test_a_tie_at_a_cut_is_played_off():
    cup = Cup(KNOCKOUT, bots=2).start().play_round(merit=lambda _: 0)
    (played,) = cup.running
    assert played.title == "Final, play-off"
    assert cup.play_round(merit=lambda entry: entry).ranks == [2, 1]


def test_a_void_match_is_played_again():
    cup = Cup(KNOCKOUT, bots=2).start().play_round(source=Source.VOID)
    assert [played.number for played in cup.running] == [2]


def test_someone_who_has_withdrawn_from_a_series_gives_walkovers_and_nobody_is_called():
    cup = Cup(KNOCKOUT | {"series": 3}, people=2).start()
    cup.decide(cup.running[0])
    entering.withdraw_from_event(cup.people[0], cup.id)
    assert cup.advance().event.status == "finished"
    assert cup.ranks[1] == 1
    final = TableMatch.objects.latest("pk").match
    assert final.result.source == Source.WALKOVER
    assert not Notice.objects.filter(path=final.get_absolute_url(), seen_at=None).exists()


def test_a_no_show_forfeits_at_the_limit_and_is_not_seated_until_they_are_back(time):
    cup = Cup({"format": "swiss", "rounds": 3}, people=1, bots=3).start()
    (mine,) = cup.entries
    theirs, other = sorted(cup.running, key=lambda played: mine not in played.sides)
    cup.decide(other)
    time.run(120_000)
    advance_match(theirs.match_id)
    record = cup.advance().record
    assert record.status_of(record.roster[mine]) is Status.AWAY
    assert [mine in played.sides for played in cup.running] == [False]
    entering.return_to_event(cup.people[0], cup.id)
    assert sum(mine in played.sides for played in cup.play_round().running) == 1


def test_everyone_withdrawing_after_round_one_ends_it_cleanly(time):
    cup = Cup(people=4, break_s=30).start().play_round()
    for player in cup.people:
        entering.withdraw_from_event(player, cup.id)
    assert cup.advance().event.status == "finished"
    assert sorted(cup.ranks) == [1, 1, 3, 3]


def test_a_qualifier_who_withdraws_after_the_draw_leaves_the_earlier_standings_alone(time):
    cup = Cup(SWISS | {"qualify": 2}, KNOCKOUT, people=4, break_s=30).start().play_round()
    time.run(30_000)
    cup.advance().play_round()

    def first_standings():
        record = cup.record
        return record.stages[0].format.standings(record.facts_of(record.stages[0]))

    before = first_standings()
    assert (cup.record.current.number, cup.running) == (2, [])
    time.run(30_000)
    (final,) = cup.advance().running
    begin(final)
    entering.withdraw_from_event(cup.people[0], cup.id)
    assert cup.advance().event.status == "finished"
    assert first_standings() == before
    assert cup.ranks[0] == 2


def test_seeds_go_by_rating_and_then_by_joining():
    cup = Cup(people=4)
    pool = pool_for(cup.event.rules, cup.event.options)
    for player, mu in ((cup.people[1], 20), (cup.people[3], 30)):
        Rating.objects.create(
            pool=pool, player=player, mu=mu, sigma=1, matches=1, played_at=clock.now()
        )
    cup.start()
    seeded = Seeding.objects.order_by("seed").values_list("entry", flat=True)
    assert [cup.entries.index(entry) for entry in seeded] == [3, 1, 0, 2]


def test_ranks_follow_a_result_that_is_revised_after_the_end():
    cup = Cup(KNOCKOUT, bots=2).start().play_out()
    cup.decide(TableMatch.objects.get(), merit=lambda entry: entry)
    assert cup.advance().ranks == [2, 1]


def test_verify_finds_a_rank_that_the_results_do_not_give():
    Cup(KNOCKOUT, bots=2).start().play_out()
    Result.objects.update(due_at=None)
    assert list(verification.differences()) == []
    Entry.objects.filter(rank=2).update(rank=1)
    (difference,) = verification.differences()
    assert "stored with rank 1, but the results give 2" in difference


@pytest.mark.slow
def test_no_break_follows_a_stage_that_had_too_few_for_a_table(time):
    stages = SWISS | {"rounds": 1, "qualify": 2}, {"format": "round-robin", "qualify": 2}, KNOCKOUT
    cup = Cup(*stages, people=2, break_s=30).start().play_round()
    entering.withdraw_from_event(cup.people[1], cup.id)
    time.run(31_000)
    assert cup.advance().ranks == [1, 2]


def test_opening_a_round_reads_the_earlier_results_once():
    cup = Cup(bots=4).start()
    for played in cup.running:
        cup.decide(played)
    with rows_read() as reading:
        cup.advance()
    assert sum('FROM "matches_result"' in sql for _, sql in reading.statements) == 1
    assert (cup.rounds, len(cup.running)) == (2, 2)
