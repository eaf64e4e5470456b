"""Which rulings are rated, and who may make them."""

import pytest

from tests.tournaments.events import deciding
from tests.tournaments.events.cup import Cup, person, refused
from tests.tournaments.events.deciding import disqualify, revoke_sanction
from tests.tournaments.events.refereeing import (
    begin,
    catch_up,
    correct,
    differences,
    preview,
    ratings,
    undo,
    won_by,
)
from tests.tournaments.events.staff import staff_of
from tests.tournaments.fair_play.court import appoint, heard
from tournaments.events.actions import over_the_board
from tournaments.events.actions.entrants import attendance, bot_entries, entering
from tournaments.events.actions.entrants.bans import ban_player
from tournaments.events.decisions import corrections, restarts
from tournaments.events.models import Event
from tournaments.events.reads.scoresheets import SideScore
from tournaments.fair_play.reports import report_player
from tournaments.fair_play.voiding import competitive_matches, void_matches
from tournaments.matches.models import Match
from tournaments.matches.referee.commands import Arrive
from tournaments.matches.referee.outcome import Source
from tournaments.matches.rulings import cap_match
from tournaments.matches.store import submit
from tournaments.organizations import audit
from tournaments.organizations.models import AuditEntry, Membership
from tournaments.players.models import Player, User
from tournaments.ratings.explanations import why_exempt, why_unrated
from tournaments.ratings.head_to_head import rivalry_with
from tournaments.ratings.models import Rating, Trophy

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

DUEL = {"format": "swiss", "rounds": 1, "table_size": 2}


def playing_organizer(**changes):
    """The event, its one match, and the organizer's entry."""
    cup = Cup(DUEL, people=1, **changes)
    own = entering.join_event(cup.organizer, cup.id).pk
    return cup, cup.start().running[0], own


def reason_for(played, player):
    match = Match.objects.get(pk=played.match_id)
    return why_unrated(match, match.seats.get(player=player))


def logged(action):
    return audit.read(AuditEntry.objects.filter(action=action))[-1].text


def test_a_ruling_on_a_match_that_never_began_is_unrated(client):
    cup = Cup(DUEL, people=2).start()
    (played,) = cup.running
    assert preview(cup, played, won_by(played, cup.entries[0])).effects.ratings == []
    for winner in cup.entries:
        correct(cup, played, won_by(played, winner))
        assert ratings() == {}
    assert cup.ranks == [2, 1]
    assert "never played" in reason_for(played, cup.people[0])
    assert "never played" in client.get(played.match.get_absolute_url(), follow=True).text
    assert differences() == []


def test_a_ruling_on_a_match_that_began_rates_only_those_who_came():
    cup = Cup(DUEL | {"table_size": 3}, people=3).start()
    (played,), (*came, absent) = cup.running, cup.people
    for player in came:
        submit(played.match_id, Arrive(player.pk))
    cap_match(played.match_id)
    correct(cup, played, [SideScore((score,)) for score in (9, 5, 1)])
    assert set(ratings()) == {player.name for player in came}
    assert "never came" in reason_for(played, absent)


def test_a_lone_organizer_rules_on_their_own_table_in_the_log_and_unrated():
    cup, played, own = playing_organizer()
    begin(played)
    correct(cup, played, won_by(played, own))
    assert (cup.ranks, ratings()) == ([2, 1], {})
    assert "their own table, and the match was still being played" in logged("match-adjudicated")
    assert "changes nobody's rating" in cup.people[0].notices.get(kind=corrections.CORRECTED).text
    assert rivalry_with(cup.people[0], cup.organizer, Match.objects.all()) is None
    assert "plays at the table" in reason_for(played, cup.people[0])


def test_a_bots_owner_is_at_its_table():
    cup = Cup(DUEL, people=1, bot_policy=Event.BotPolicy.MIXED)
    bot = Player.objects.create(name="Buzz", owner=cup.organizer)
    bot_entries.act_for_bot(cup.organizer, cup.id, bot.pk, "join")
    (played,) = cup.start().running
    begin(played)
    correct(cup, played, won_by(played, bot.entered.get().entry_id))
    assert ratings() == {}


@pytest.mark.parametrize("ruling", ["win", "void", "opponent absent"])
def test_an_organizer_cannot_wipe_out_their_played_loss(ruling):
    cup, played, own = playing_organizer()
    cup.decide(played, source=Source.PLAY)
    catch_up(cup)
    as_played = ratings()
    assert as_played[cup.organizer.name] < 1500
    sheet = {
        "win": won_by(played, own),
        "void": None,
        "opponent absent": [SideScore((9,), is_absent=one != own) for one in played.sides],
    }[ruling]

    assert preview(cup, played, sheet).effects.ratings == []
    made = correct(cup, played, sheet)
    assert ratings() == as_played
    assert "as it was before" in why_exempt(Match.objects.get(pk=played.match_id))
    undo(cup, made)
    assert (ratings(), differences()) == (as_played, [])


def test_other_staff_must_rule_where_they_can_and_theirs_is_rated():
    cup, played, own = playing_organizer()
    begin(played)
    referee, at = staff_of(cup), (cup.organizer, cup.id)
    assert refused(preview, cup, played, won_by(played, own)) == "own_case"
    assert refused(restarts.restart_match, *at, played.match_id, "Why") == "own_case"
    assert refused(disqualify, *at, cup.entries[0], "Why") == "own_case"

    change = (referee, cup.id, played.match_id, won_by(played, own), 0)
    token = deciding.preview_correction(*change).token
    made = deciding.correct_result(*change, reason="Seen", token=token)
    catch_up(cup)
    assert ratings()[cup.organizer.name] > 1500
    assert refused(undo, cup, made) == "own_case"


def test_staff_do_not_revoke_their_own_disqualification():
    cup, _, own = playing_organizer()
    referee = staff_of(cup)
    which = (cup.id, disqualify(referee, cup.id, own, "Cheated").pk, "I did not")
    assert refused(revoke_sanction, cup.organizer, *which) == "own_case"
    revoke_sanction(referee, *which)
    assert cup.event.entries.get(pk=own).status == "present"


def test_staff_at_the_same_table_are_no_other_staff():
    cup, played, own = playing_organizer()
    cup.event.organization.memberships.create(player=cup.people[0], role=Membership.Role.REFEREE)
    cup.event.organization.memberships.create(player=person(), role=Membership.Role.MEMBER)
    User.objects.filter(player=staff_of(cup)).update(is_active=False)
    correct(cup, played, won_by(played, own))
    assert cup.ranks == [2, 1]


@pytest.mark.parametrize("how", ["disqualify", "withdraw", "ban"])
def test_taking_an_opponent_out_of_play_wins_no_rating(how):
    cup, played, _ = playing_organizer()
    begin(played)
    at, (entry,), (opponent,) = (cup.organizer, cup.id), cup.entries, cup.people
    {
        "disqualify": lambda: disqualify(*at, entry, "Why"),
        "withdraw": lambda: attendance.withdraw_entries(*at, [entry]),
        "ban": lambda: ban_player(*at, opponent.pk, "Why"),
    }[how]()
    catch_up(cup)
    assert (cup.ranks, ratings()) == ([2, 1], {})
    assert "their own table" in logged("opponent-removed")
    assert "taken out" in reason_for(played, opponent)


def test_an_organizer_who_withdraws_themself_keeps_the_loss():
    cup, played, own = playing_organizer()
    begin(played)
    attendance.withdraw_entries(cup.organizer, cup.id, [own])
    catch_up(cup)
    assert ratings()[cup.organizer.name] < 1500


def test_whoever_is_rated_on_a_referees_word_is_told_and_can_have_it_voided():
    cup, played, own = playing_organizer(is_over_the_board=True)
    over_the_board.enter_scores(staff_of(cup), cup.id, played.match_id, won_by(played, own))
    (absent,) = cup.people
    assert "2nd (3)" in heard(absent)
    catch_up(cup)
    assert [one.pool.key for one in Rating.objects.filter(player=absent)] == [
        "beesmart/over-the-board"
    ]
    report_player(absent, Match.objects.get(), cup.organizer.pk, "other", "I was not there")
    void_matches(appoint("warden"), cup.organizer.pk, [played.match_id], "Made up")
    catch_up(cup)
    assert (cup.ranks, ratings(), differences()) == ([1, 2], {}, [])


def test_a_moderator_can_take_back_a_win_that_an_organizer_gave_themself():
    cup, played, own = playing_organizer()
    begin(played)
    correct(cup, played, won_by(played, own))
    assert [one.pk for one in competitive_matches(cup.organizer)] == [played.match_id]
    void_matches(appoint("warden"), cup.organizer.pk, [played.match_id], "Was losing")
    catch_up(cup)
    assert ([one.player for one in Trophy.objects.all()], differences()) == (cup.people, [])


def test_at_a_real_board_ones_own_word_is_unrated_and_an_agreed_score_is_rated():
    cup, played, own = playing_organizer(is_over_the_board=True)
    over_the_board.enter_scores(cup.organizer, cup.id, played.match_id, won_by(played, own))
    catch_up(cup)
    assert ratings() == {}
    assert "their own table" in logged("scores-entered")

    cup, played, own = playing_organizer(is_over_the_board=True)
    staff_of(cup)
    table, sheet = (cup.id, played.match_id), won_by(played, own)
    assert refused(over_the_board.enter_scores, cup.organizer, *table, sheet) == "own_case"
    report = over_the_board.report_scores(cup.people[0], *table, sheet)
    over_the_board.confirm_report(cup.organizer, *table, report.pk)
    catch_up(cup)
    assert ratings()[cup.organizer.name] > 1500
