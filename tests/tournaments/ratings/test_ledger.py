import random
from dataclasses import asdict
from datetime import timedelta

import pytest

from games.contract import places
from games.registry import get_game
from tests.support.rated import correct, decide, finish, members, open_table, rate_all, settle
from tournaments.core import clock
from tournaments.matches.models import Result
from tournaments.matches.referee.outcome import Source
from tournaments.matches.referee.state import Kind
from tournaments.players.accounts import delete_player
from tournaments.players.guests import create_guest
from tournaments.players.house_bots import house_bots
from tournaments.players.models import User
from tournaments.ratings import ledger
from tournaments.ratings.formula import DAY_MS, Parameters
from tournaments.ratings.models import Arrival, LedgerRow, ParameterSet, Pool, Posting, Rating
from tournaments.ratings.pools import ratings_of
from tournaments.ratings.verification import differences
from workers.ratings import sweep_arrivals

pytestmark = pytest.mark.django_db
TEAMS = {"game": "bee-careful", "options": {"teams": True}}


@pytest.fixture
def set_day(monkeypatch):
    start_ms = clock.now_ms()

    def move(day):
        monkeypatch.setattr(clock.shared, "now_ms", lambda: start_ms + day * DAY_MS)

    return move


def changes(match):
    return {row.player.name: row.change for row in match.ledger_rows.all()}


def history(player):
    rows = LedgerRow.objects.filter(player=player).order_by("position")
    rating = Rating.objects.filter(player=player).first()
    return [(row.mu_before, row.sigma_before, row.skill) for row in rows], rating and rating.skill


def test_a_match_gives_each_player_a_row_and_a_rating(django_assert_num_queries):
    ann, bob, cat = members("ann", "bob", "cat")
    match = finish([ann, bob], [2, 1])

    assert changes(match) == {"ann": -32, "bob": 32}
    with django_assert_num_queries(1):
        seeds = ratings_of(get_game("beesmart"), match.options, [ann.pk, bob.pk, cat.pk])
    assert {player: round(mu) for player, mu in seeds.items()} == {ann.pk: 1468, bob.pk: 1532}


def test_a_repeated_task_or_arrival_counts_nothing_twice():
    result = decide(open_table(members("ann", "bob")), [1, 2])
    settle(result)
    arrival = Arrival.objects.get()
    for _ in range(2):
        ledger.rate_arrivals(arrival.pool_id)
        ledger.note_results([result])
    rate_all()
    assert [rating.matches for rating in Rating.objects.all()] == [1, 1]
    assert not Arrival.objects.exists()


def test_a_batch_gives_exactly_the_ratings_that_one_match_at_a_time_gives(time):
    in_a_batch, singly = members("ann", "bob", "cat"), members("dan", "eve", "fay")
    pairs = [(0, 1), (1, 2), (2, 0), (0, 1)]
    for one, other in pairs:
        finish([singly[one], singly[other]])
    for one, other in pairs:
        settle(decide(open_table([in_a_batch[one], in_a_batch[other]]), [1, 2]))
    rate_all()
    skills = {rating.player: rating.skill for rating in Rating.objects.all()}
    assert [skills[one] for one in in_a_batch] == [skills[one] for one in singly]


def test_a_match_that_cannot_be_rated_holds_up_no_other(time):
    players = members("ann", "bob")
    first, broken, last = (decide(open_table(players), [1, 2]) for _ in range(3))
    for result in (first, broken, last):
        settle(result)
    Result.objects.filter(pk=broken.pk).update(places=[])
    rate_all()
    assert Arrival.objects.get().match_id == broken.match_id

    broken.save(update_fields=["places"])
    time.jump(2_000)
    rate_all()
    in_order = Posting.objects.order_by("position").values_list("position", "result")
    assert list(in_order) == [(1, first.pk), (2, last.pk), (3, broken.pk)]
    assert not list(differences())


def test_a_lost_nudge_is_left_for_the_sweep(set_day, nudges, django_capture_on_commit_callbacks):
    settle(decide(open_table(members("ann", "bob")), [1, 2]))
    set_day(1)
    with django_capture_on_commit_callbacks(execute=True):
        sweep_arrivals()
    ((task, pool_id),) = nudges
    assert task == ledger.RATE_TASK
    ledger.rate_arrivals(pool_id)
    assert Rating.objects.count() == 2


@pytest.mark.parametrize(
    ("kind", "source"),
    [(Kind.CASUAL, Source.REFEREE), (Kind.EVENT, Source.WALKOVER), (Kind.EVENT, Source.VOID)],
)
def test_casual_matches_walkovers_and_voids_are_unrated(kind, source):
    correct(open_table(members("ann", "bob"), kind=kind), [1, 2], source)
    assert not LedgerRow.objects.exists()
    assert not list(differences())


def test_absentees_and_guests_are_left_out_but_leavers_and_bots_are_rated():
    (bot,) = house_bots("easy", 1)
    match = open_table([create_guest("Guest"), bot, *members("left", "absent")], game="bee-careful")
    correct(match, [1, 2, 3, 4], leavers=(3,), forfeits=(4,))
    assert changes(match) == {bot.name: 32, "left": -32}


def test_signing_up_later_changes_no_past_match():
    guest = create_guest()
    finish([guest, *members("ann")])
    guest.user = User.objects.create_user("late")
    guest.save()
    ledger.rebuild_pool(Pool.objects.get().pk)
    assert not Rating.objects.exists()


def test_teams_are_rated_as_sides_in_a_pool_of_their_own():
    players = members("ann", "bob", "cat", "dan")
    match = finish(players, [1, 3, 1, 3], **TEAMS)
    finish(players[:2], game="bee-careful")

    assert changes(match) == {"ann": 29, "bob": -29, "cat": 29, "dan": -29}
    assert sorted(map(str, Pool.objects.all())) == ["bee-careful", "bee-careful teams"]
    assert set(Rating.objects.values_list("matches", flat=True)) == {1}


def test_a_team_with_a_guest_is_not_rated():
    match = finish([create_guest(), *members("bob", "cat", "dan")], [1, 3, 1, 3], **TEAMS)
    assert changes(match) == {}


def test_voiding_a_players_only_match_takes_the_rating_away():
    correct(finish(members("ann", "bob")), [1, 1], Source.VOID)
    assert not Rating.objects.exists()
    assert Posting.objects.get().position == 1


def test_revisions_heard_in_the_wrong_order_leave_the_latest():
    match = open_table(members("ann", "bob"))
    first, second = decide(match, [1, 2]), decide(match, [2, 1])
    for result in (second, first):
        settle(result)
        rate_all()
    assert changes(match) == {"ann": -32, "bob": 32}


def test_corrections_give_exactly_what_a_clean_history_would(set_day):
    """Two sets of players have the same season. One set's results are first entered wrongly."""
    chance = random.Random(7)
    clean, messy = (members(*(f"{name}{n}" for n in range(6))) for name in ("clean", "messy"))
    sources = [Source.REFEREE] * 4 + [Source.OVER_THE_BOARD, Source.VOID, Source.WALKOVER]

    def any_result(seats):
        return places([(chance.randrange(3),) for _ in range(seats)]), chance.choice(sources)

    corrections = []
    for number in range(14):
        set_day(number * 9)
        seated = chance.sample(range(6), chance.randint(2, 4))
        truth = any_result(len(seated))
        correct(open_table([clean[n] for n in seated]), *truth)
        match = open_table([messy[n] for n in seated])
        correct(match, *(any_result(len(seated)) if number % 2 else truth))
        corrections += [(match, truth)] * (number % 2)
    positions = dict(Posting.objects.values_list("match", "position"))
    assert list(map(history, messy)) != list(map(history, clean))

    set_day(400)
    chance.shuffle(corrections)
    for match, truth in corrections:
        correct(match, *truth)

    assert list(map(history, messy)) == list(map(history, clean))
    assert dict(Posting.objects.values_list("match", "position")) == positions
    assert not list(differences())


def test_a_deleted_players_opponents_keep_their_ratings():
    ann, bob = members("ann", "bob")
    finish([ann, bob])
    before = history(ann)
    delete_player(bob)
    ledger.rebuild_pool(Pool.objects.get().pk)
    assert history(ann) == before


def test_a_pool_is_rated_by_the_version_of_its_parameters_that_it_names():
    match = finish(members("ann", "bob"))
    pool = Pool.objects.get()
    ParameterSet.objects.create(pool=pool, version=2, **asdict(Parameters(beta=100)))
    assert not list(differences())

    Pool.objects.update(version=2)
    ledger.rebuild_pool(pool.pk)
    assert changes(match) == {"ann": 63, "bob": -63}


def test_verify_accepts_a_correction_that_is_on_its_way():
    result = decide(finish(members("ann", "bob")), [2, 1])
    assert not list(differences())
    settle(result)
    assert not list(differences())
    Arrival.objects.all().delete()
    assert "not in the ledger" in "".join(differences())


def test_verify_finds_a_match_that_never_reached_the_ledger():
    settle(decide(open_table(members("ann", "bob")), [1, 2]))
    Arrival.objects.all().delete()
    assert "not in the ledger" in "".join(differences())


@pytest.mark.parametrize(
    "damage",
    [
        lambda: LedgerRow.objects.filter(position=1).update(mu=1501),
        lambda: LedgerRow.objects.filter(position=2).delete(),
        lambda: Rating.objects.update(sigma=50),
        lambda: Rating.objects.update(played_at=clock.now() + timedelta(seconds=1)),
        lambda: Rating.objects.first().delete(),
    ],
)
def test_verify_finds_damage_and_a_rebuild_repairs_it(damage):
    players = members("ann", "bob")
    finish(players)
    finish(players)
    damage()
    assert "Ratings of beesmart" in "".join(differences())
    ledger.rebuild_pool(Pool.objects.get().pk)
    assert not list(differences())
