"""Places, points and trophies follow what a moderator decides."""

from datetime import timedelta

import pytest

from tests.support.clients import browser_of
from tests.support.rated import decide, members, open_table
from tests.support.workers import do_due_work
from tests.tournaments.events.cup import KNOCKOUT, Cup, person, refused, told
from tests.tournaments.events.refereeing import correct, differences, matches_of, undo
from tests.tournaments.ranked.ladders.club import Club, work
from tournaments.core import clock
from tournaments.events.actions.entrants import entering
from tournaments.events.models import Decision
from tournaments.fair_play import bans
from tournaments.fair_play.models import Expulsion
from tournaments.fair_play.voiding import undo_void, void_matches
from tournaments.matches.referee.state import Kind
from tournaments.players.models import Player, User
from tournaments.ranked.bans import follow_ban
from tournaments.ranked.circuits import organizing as circuits
from tournaments.ranked.circuits.podiums import review_podium
from tournaments.ranked.circuits.table import table_of
from tournaments.ranked.ladders import joining, organizing
from tournaments.ranked.ladders.challenging import concede_challenge
from tournaments.ranked.models import QueueMatch, Season
from tournaments.ranked.seasons import listings, turnover
from tournaments.ratings.models import Rating, Trophy
from workers.fair_play import settle_expulsion

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "nudges")]


@pytest.fixture
def moderator():
    player = person()
    User.objects.filter(player=player).update(is_superuser=True)
    return Player.objects.get(pk=player.pk)


@pytest.fixture
def void(moderator):
    def void(cheat, *match_ids):
        void_matches(moderator, cheat.pk, match_ids, "Cheated")
        do_due_work()

    return void


def ban(player, days=None):
    player.banned_at = clock.now()
    player.banned_until = days and clock.now() + timedelta(days=days)
    player.save(update_fields=["banned_at", "banned_until"])
    follow_ban(player)


def lift(player):
    player.banned_at = player.banned_until = None
    player.save(update_fields=["banned_at", "banned_until"])
    follow_ban(player)


def trophies(kind):
    """The holders, from first place down."""
    do_due_work()
    assert differences() == []
    held = Trophy.objects.filter(kind=kind).order_by("rank", "player")
    assert [one.rank for one in held] == list(range(1, len(held) + 1))
    return [one.player for one in held]


def cheats_way_up(club):
    wins = [club.play(pair, "e").match_id for pair in ("ec", "ea")]
    do_due_work()
    assert club.order == "eabcd"
    return wins


@pytest.mark.parametrize("is_closed", [False, True])
def test_voiding_a_cheats_wins_gives_the_victims_their_places_back(void, is_closed):
    club = Club("abcde")
    wins = cheats_way_up(club)
    club.play("db", "d")
    joining.join_ladder(person("player-f"), club.id)
    if is_closed:
        organizing.close_ladder(club.organizer, club.id)
    assert club.order == "eadbcf"
    void(club["e"], *wins)
    assert club.order == "adbcef"


def test_a_void_keeps_what_was_won_fairly_and_what_an_organizer_placed(void):
    club = Club("abcde")
    first, second = cheats_way_up(club)
    void(club["e"], second)
    assert club.order == "abecd"
    organizing.move_player(club.organizer, club.id, club["d"].pk, 1, "Seeding")
    concede_challenge(club["a"], club.challenge("ba").pk)
    void(club["e"], first)
    assert club.order == "dbace"


def test_a_lifted_ban_gives_the_place_back_without_what_was_voided(void):
    club = Club("abcde")
    _, second = cheats_way_up(club)
    ban(club["e"])
    assert club.order == "abcd"
    lift(club["e"])
    assert club.order == "eabcd"
    ban(club["e"])
    void(club["e"], second)
    for _ in range(2):
        lift(club["e"])
    assert club.order == "abecd"


def test_a_suspension_costs_no_place():
    club = Club()
    challenge = club.challenge("ba")
    ban(club["a"], days=7)
    assert (work(challenge).ending, club.order) == ("called_off", "abcd")
    assert refused(club.challenge, "ca") == "defender_on_vacation"


@pytest.fixture
def season(time):
    """Closed with ana first, ben second and cy last. Gives them, and ana's wins."""
    turnover.open_first_season()
    ana, ben, cy = members("ana", "ben", "cy")
    played = []
    for pair in [(ana, ben)] * 3 + [(ana, cy)] * 3 + [(ben, cy)] * 2:
        time.jump(1000)
        played.append(open_table(list(pair), kind=Kind.RANKED))
        QueueMatch.objects.create(match=played[-1])
        decide(played[-1], [1, 2])
    do_due_work()
    time.jump(clock.to_ms(listings.current_season().due_at) - clock.now_ms())
    turnover.close_season(1)
    assert trophies("season") == [ana, ben]
    return ana, ben, cy, [match.pk for match in played[:6]]


def season_table():
    rows = listings.table(Season.objects.get(pk=1), "beesmart", "")
    return [(row.rank, row.player.name, row.points) for row in rows]


def test_voiding_a_champions_wins_passes_the_seasons_title_on(season, void):
    ana, ben, cy, wins = season
    void(ana, *wins)
    assert trophies("season") == [ben, cy]
    assert season_table() == [(1, "ben", 100), (2, "cy", 0)]
    assert ben in told("trophy-passed-on")


def test_a_ban_passes_the_seasons_title_on_until_it_is_lifted(season):
    (ana, ben, cy, _), as_closed = season, season_table()
    ban(ana, days=3)
    assert trophies("season") == [ana, ben]
    ban(ana)
    assert trophies("season") == [ben, cy]
    lift(ana)
    assert (trophies("season"), season_table()) == ([ana, ben], as_closed)


def test_a_ban_from_before_the_upgrade_changes_nothing_by_itself(season):
    ana, ben, _, _ = season
    cup = Cup(KNOCKOUT, people=2).start().play_out()
    Player.objects.filter(pk__in=[ana.pk, cup.people[0].pk]).update(banned_at=clock.now())
    cup.advance()
    assert (trophies("season"), trophies("event")) == ([ana, ben], cup.people[:1])


@pytest.fixture
def circuit():
    """Closed, with one round robin of four that ended in the order of joining."""
    cup = Cup({"format": "round-robin", "table_size": 2}, people=4)
    made = circuits.create_circuit(cup.organizer, cup.event.organization_id, "Tour")
    circuits.add_event(cup.organizer, made.pk, cup.id)
    cup.start().play_out()
    circuits.close_circuit(cup.organizer, made.pk)
    assert trophies("event") == trophies("circuit") == cup.people[:3]
    return cup, made


def points(circuit):
    return [(row.player_id, row.total) for row in table_of(circuit)]


def test_a_ban_reaches_an_events_ranks_and_a_closed_circuit(circuit):
    (cup, tour), before = circuit, points(circuit[1])
    champion, *others = cup.people
    ban(champion, days=3)
    assert points(tour) == before
    ban(champion)
    assert trophies("event") == trophies("circuit") == others
    assert cup.ranks == [4, 1, 2, 3]
    assert points(tour) == list(zip([one.pk for one in others], [58, 28, 10], strict=True))
    lift(champion)
    assert trophies("event") == trophies("circuit") == cup.people[:3]
    assert (cup.ranks, points(tour)) == ([1, 2, 3, 4], before)


def test_a_void_reaches_them_too_and_so_does_undoing_it(circuit, void, moderator):
    cup, tour = circuit
    (cheat, *others), (own, *_, last) = cup.people, cup.entries
    won = next(one for one in matches_of(cup) if {own, last} == set(one.sides))
    void(cheat, won.match_id)
    review_podium(tour.pk)
    assert set(trophies("event")[:1]) == {others[0]}
    assert not cheat.trophies.exists()
    assert cheat.pk not in dict(points(tour))
    assert refused(undo, cup, Decision.objects.corrections().get()) == "decided_by_moderator"
    assert refused(correct, cup, won, None) == "decided_by_moderator"

    browser, case = browser_of(moderator), f"/moderation/players/{cheat.pk}/"
    assert f'value="unvoid:{won.match_id}"' in browser.get(case).text
    browser.post(case, {"action": f"unvoid:{won.match_id}", "reason": "A mistake"})
    do_due_work()
    review_podium(tour.pk)
    assert trophies("event") == trophies("circuit") == cup.people[:3]
    assert "unvoid:" not in browser.get(case).text
    assert refused(undo_void, moderator, cheat.pk, won.match_id, "Again") == "not_void"


def test_a_moderator_sees_each_place_and_can_tick_an_unrated_match(moderator):
    cup = Cup(KNOCKOUT, people=2)
    (played,) = cup.start().running
    cup.play_out()
    page = browser_of(moderator).get(f"/moderation/players/{cup.people[0].pk}/").text
    assert f'id="tick-{played.match_id}">' in page
    assert ">1st · " in page


def test_an_organizer_cannot_undo_a_moderators_void_of_their_own_win(void):
    cup = Cup(KNOCKOUT, people=1)
    entering.join_event(cup.organizer, cup.id)
    (played,) = cup.start().running
    cup.play_out(merit=lambda entry: entry)
    do_due_work()
    void(cup.organizer, played.match_id)
    assert refused(undo, cup, Decision.objects.corrections().get()) == "decided_by_moderator"
    assert trophies("event") == cup.people


def test_a_cheat_who_voids_their_own_win_does_not_escape_the_moderator(void):
    cup = Cup({"format": "swiss", "rounds": 1, "table_size": 3}, people=2)
    entering.join_event(cup.organizer, cup.id)
    (played,) = cup.start().running
    cup.play_out(merit=lambda entry: entry)
    do_due_work()
    correct(cup, played, None)
    assert Rating.objects.filter(player=cup.organizer).exists()
    void(cup.organizer, played.match_id)
    assert [one.player for one in Rating.objects.order_by("mu")] == cup.people


def test_the_worker_follows_a_moderators_ban_and_its_lifting(circuit, moderator):
    cup, _ = circuit
    for decide_on, podium in (
        (bans.ban_from_site, cup.people[1:]),
        (bans.lift_ban, cup.people[:3]),
    ):
        decide_on(moderator, cup.people[0].pk, "Why")
        settle_expulsion(Expulsion.objects.get().pk)
        assert trophies("event") == trophies("circuit") == podium
