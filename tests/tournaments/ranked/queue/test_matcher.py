from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.ranked.queue.matcher import Party, WaitingLine, find_tables


def line(*parties, sides=2, side_size=1, queue="q"):
    return WaitingLine(queue, sides, side_size, parties)


def one(player, rating, waited_s=0):
    return Party((player,), rating, waited_s)


def sides(*lines):
    return [{frozenset(side) for side in table.sides} for table in find_tables(lines)]


def table(*teams):
    return set(map(frozenset, teams))


def test_the_reach_widens_with_the_wait_until_anyone_will_do():
    assert not sides(line(one(1, 1500, 29), one(2, 1700)))
    assert sides(line(one(1, 1500, 30), one(2, 1700)))
    assert not sides(line(one(1, 500, 89), one(2, 2500)))
    assert sides(line(one(1, 500, 90), one(2, 2500)))


def test_the_longest_wait_gets_the_nearest_rating():
    parties = one(1, 1540), one(2, 1510), one(3, 1500, 60), one(4, 1512)
    assert sides(line(*parties)) == [table([3], [2]), table([1], [4])]


def test_the_larger_table_is_filled_first():
    parties = [one(player, 1500) for player in (1, 2, 3)]
    found = find_tables([line(*parties, queue="two"), line(*parties, sides=3, queue="three")])
    assert [each.queue for each in found] == ["three"]


def test_lone_players_make_even_teams():
    parties = one(1, 1400, 90), one(2, 1500), one(3, 1600), one(4, 1700)
    assert sides(line(*parties, side_size=2)) == [table([1, 4], [2, 3])]


def test_a_pair_is_taken_when_nearer_lone_players_would_leave_a_seat_empty():
    parties = one(1, 1500, 90), one(2, 1501), one(3, 1502), Party((4, 5), 1900, 0)
    assert sides(line(*parties, side_size=2)) == [table([1, 2], [4, 5])]


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(1000, 2000), st.integers(0, 120), st.booleans())))
def test_tables_are_full_pairs_stay_together_and_nobody_is_seated_twice(people):
    alone = [one(2 * n, rating, waited) for n, (rating, waited, _) in enumerate(people)]
    teams = [
        Party((2 * n, 2 * n + 1), rating, waited) if is_pair else alone[n]
        for n, (rating, waited, is_pair) in enumerate(people)
    ]
    found = find_tables([line(*alone, sides=3, queue="three"), line(*teams, side_size=2)])
    seated = [player for each in found for side in each.sides for player in side]
    assert len(seated) == len(set(seated))
    for each in found:
        assert [len(side) for side in each.sides] == ([2, 2] if each.queue == "q" else [1, 1, 1])
        for party in teams if each.queue == "q" else ():
            assert sum(not set(side).isdisjoint(party.players) for side in each.sides) <= 1
    left = [party for party in alone if party.players[0] not in seated]
    assert len(left) < 3 or all(party.waited_s < 90 for party in left)
