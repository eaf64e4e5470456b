import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.matches import StoredTable
from tests.support.rated import members, open_table
from tests.tournaments.events.cup import KNOCKOUT, Cup, person, refused, told
from tests.tournaments.fair_play.court import DAY_MS, ended, work
from tournaments.events import verification as events
from tournaments.events.actions.entrants import entering
from tournaments.fair_play import bans, reports, voiding
from tournaments.fair_play.models import Decision, Expulsion, Report
from tournaments.fair_play.reaction_times import read_reactions, summarize
from tournaments.matches.models import Match, Result
from tournaments.matches.referee.state import Kind
from tournaments.organizations.models import AuditEntry
from tournaments.players.accounts import delete_player, settle_departure
from tournaments.players.house_bots import house_bots
from tournaments.players.models import Departure
from tournaments.players.tokens import issue_token
from tournaments.ratings import verification as ratings
from tournaments.ratings.models import Rating, Trophy
from workers.players import DEPARTURE_LISTENERS

pytestmark = pytest.mark.django_db


def rating(player):
    return Rating.objects.filter(player=player).values_list("mu", "sigma", "matches").first()


def podium():
    return list(Trophy.objects.order_by("rank", "player").values_list("player", "rank"))


def test_only_a_person_at_ones_own_ended_match_can_be_reported_and_only_once():
    ann, bob, cat = members("ann", "bob", "cat")
    (bot,) = house_bots("easy", 1)
    match, live = ended(ann, bob, bot), open_table([ann, bob])
    for actor, where, whom in [
        (cat, match, bob),
        (ann, match, cat),
        (ann, match, ann),
        (ann, match, bot),
        (ann, live, bob),
    ]:
        assert refused(reports.report_player, actor, where, whom.pk, "name") == "not_seated"
    assert refused(reports.report_player, ann, match, bob.pk, "luck") == "bad_reason"
    assert refused(reports.report_player, ann, match, bob.pk, "other", " \0") == "comment_needed"
    reports.report_player(ann, match, bob.pk, "name")
    assert refused(reports.report_player, ann, match, bob.pk, "stalling") == "already_reported"


def test_reports_are_limited_by_the_day(time, set_limits):
    set_limits(reports_a_day=1)
    ann, bob, cat = members("ann", "bob", "cat")
    match = ended(ann, bob, cat)
    reports.report_player(ann, match, bob.pk, "name")
    assert refused(reports.report_player, ann, match, cat.pk, "name") == "too_many_reports"
    time.jump(DAY_MS)
    assert reports.report_player(ann, match, cat.pk, "name").is_open


def test_a_dismissal_is_logged_and_told_once(moderator):
    ann, bob = members("ann", "bob")
    report = reports.report_player(ann, ended(ann, bob), bob.pk, "name")
    assert refused(reports.dismiss_report, bob, report.pk) == "not_moderator"
    reports.dismiss_report(moderator, report.pk)
    assert refused(reports.dismiss_report, moderator, report.pk) == "report_closed"
    assert (told("fair-play"), Decision.objects.get().action) == ([ann], "dismiss")


def test_a_void_leaves_the_ratings_of_a_history_without_the_match(moderator, time):
    cheat, ann, bob, twin, other = members("cheat", "ann", "bob", "twin", "other")
    match = ended(cheat, ann)
    ended(ann, bob)
    ended(twin, other)
    reports.report_player(ann, match, cheat.pk, "assistance")
    assert rating(ann) != rating(twin)

    voiding.void_matches(moderator, cheat.pk, [match.pk], "A bot")
    work()
    assert (rating(ann), rating(bob), rating(cheat)) == (rating(twin), rating(other), None)
    assert Report.objects.get().status == "upheld"
    assert told("fair-play") == [cheat, ann]
    assert ann.notices.get(kind="fair-play").seen_at is None
    assert list(ratings.differences()) == []


def test_a_refused_void_changes_nothing(moderator):
    cheat, ann, bob = members("cheat", "ann", "bob")
    own, match, foreign = ended(cheat, moderator), ended(cheat, ann), ended(ann, bob)
    void = voiding.void_matches
    assert refused(void, ann, cheat.pk, [match.pk], "Why") == "not_moderator"
    assert refused(void, moderator, cheat.pk, [match.pk], " ") == "reason_needed"
    assert refused(void, moderator, cheat.pk, [match.pk, own.pk], "Why") == "own_case"
    for wrong in ([], [match.pk, foreign.pk], ["\0"]):
        assert refused(void, moderator, cheat.pk, wrong, "Why") == "no_such_match"
    assert not Result.objects.filter(revision=2).exists()
    void(moderator, cheat.pk, [match.pk], "Why")
    assert refused(void, moderator, cheat.pk, [match.pk], "Why") == "already_void"


def test_voiding_a_champions_matches_moves_the_trophy_and_replays_nothing(moderator):
    cup = Cup(KNOCKOUT, people=4).start().play_out()
    work()
    cheat, (_, (finalist, _), *_) = cup.people[0], podium()
    assert podium()[0] == (cheat.pk, 1)
    matches, played = [one.pk for one in voiding.competitive_matches(cheat)], Match.objects.count()

    voiding.void_matches(moderator, cheat.pk, matches, "Private words")
    work()
    assert cup.advance().event.is_over
    assert (podium()[0], Match.objects.count(), rating(cheat)) == ((finalist, 1), played, None)
    assert cheat.pk not in dict(podium())
    logged = AuditEntry.objects.filter(actor=moderator).values_list("action", "reason")
    assert list(logged) == [("result-corrected", voiding.PUBLIC_REASON)] * 2
    assert [*events.differences(), *ratings.differences()] == []


def test_at_a_larger_table_of_an_event_the_others_stay_rated(moderator):
    cup = Cup({"format": "swiss", "rounds": 1, "table_size": 3}, people=3).start().play_out()
    cheat, second, third = cup.people
    voiding.void_matches(moderator, cheat.pk, [Match.objects.get().pk], "Why")
    work()
    assert rating(cheat) is None
    assert rating(second)[0] > 1500 > rating(third)[0]
    assert podium() == [(second.pk, 1), (third.pk, 2)]


def test_only_a_public_event_gives_trophies_and_verify_misses_one():
    Cup(KNOCKOUT, people=2, visibility="unlisted").start().play_out()
    cup = Cup(KNOCKOUT, people=2).start().play_out()
    assert podium() == [(cup.people[0].pk, 1)]
    work()
    assert list(events.differences()) == []
    Trophy.objects.all().delete()
    assert len(list(events.differences())) == 1


def test_a_ban_withdraws_and_keeps_out_until_it_is_lifted(moderator):
    running, later = Cup(people=4).start(), Cup()
    cheat, ann = running.people[:2]
    entering.join_event(cheat, later.id)
    reports.report_player(ann, ended(cheat, ann), cheat.pk, "assistance")
    ranked = open_table([cheat, ann], kind=Kind.RANKED)

    bans.ban_from_site(moderator, cheat.pk, "A bot")
    work()
    assert (later.placed, running.event.entries.get(pk=running.entries[0]).status) == (
        [],
        "withdrawn",
    )
    assert ranked.seats.get(player=cheat).has_left
    assert (told("fair-play"), Expulsion.objects.count()) == ([ann, cheat], 0)
    assert refused(entering.join_event, cheat, later.id) == "banned"
    assert refused(entering.return_to_event, cheat, running.id) == "banned"

    bans.lift_ban(moderator, cheat.pk, "A mistake")
    entering.join_event(cheat, later.id)
    assert [one.action for one in Decision.objects.order_by("pk")] == ["ban", "unban"]


def test_who_cannot_ban_or_be_banned(moderator):
    ann, (bot,) = person(), house_bots("easy", 1)
    assert refused(bans.ban_from_site, ann, moderator.pk, "Why") == "not_moderator"
    for whom, code in [(moderator.pk, "is_staff"), (bot.pk, "not_a_person"), (0, "no_such_player")]:
        assert refused(bans.ban_from_site, moderator, whom, "Why") == code
    assert refused(bans.lift_ban, moderator, ann.pk, "Why") == "not_banned"


def test_a_ban_ends_sessions_and_tokens_and_signing_in_says_why(moderator, client):
    cheat = person("cheat")
    cheat.user.set_password("a long password")
    cheat.user.save()
    client.force_login(cheat.user)
    bearer = {"Authorization": f"Bearer {issue_token(cheat)}"}
    path = f"/api/v1/matches/{open_table([cheat, person()]).pk}/"
    assert client.get("/accounts/").status_code == 200
    assert client.get(path, headers=bearer).status_code == 200

    bans.ban_from_site(moderator, cheat.pk, "<b>A bot</b>")
    assert client.get("/accounts/").status_code == 302
    assert client.get(path, headers=bearer).status_code == 401
    for password, is_told in [("a guess", False), ("a long password", True)]:
        answer = client.post("/accounts/login/", {"login": "cheat", "password": password})
        assert ("&lt;b&gt;A bot" in answer.text) == is_told
    assert client.get("/accounts/").status_code == 302


def test_a_ban_closes_the_players_sockets_and_no_others(web, moderator):
    table = StoredTable()
    cheat, other = web.sit(table, 1), web.sit(table, 2)

    bans.ban_from_site(moderator, table.players[1].pk, "Why")
    with pytest.raises(ConnectionClosed):
        cheat.next("never sent")
    other.send(type="nonsense")
    assert other.next("refused")


def test_deleting_an_account_erases_what_it_typed():
    ann, bob = members("ann", "bob")
    reports.report_player(ann, ended(ann, bob), bob.pk, "other", "I am Ann Smith")
    assert reports.fair_play_of(ann)["reports"][0]["comment"] == "I am Ann Smith"
    assert reports.fair_play_of(bob)["reports"] == []
    delete_player(ann)
    settle_departure(Departure.objects.get().pk, DEPARTURE_LISTENERS)
    assert Report.objects.get().comment == ""


def test_a_moderator_sees_each_reaction_time_and_acts_from_the_report(moderator, client, time):
    table = StoredTable().start(time)
    first = table.state()["asked"][0]
    second = 3 - first
    slow_ms = [400, 900, 1500, 600, 1200, 300]
    for wait_ms in slow_ms:
        time.run(100)
        table.act(first)
        time.run(wait_ms)
        table.act(second)
    table.act(second, {"type": "resign"})
    reactions = read_reactions(table.id)
    assert [one.reaction_ms for one in reactions if one.seat == second] == slow_ms
    marks = [summarize(reactions, seat) for seat in (first, second)]
    assert [(one.is_fast, one.is_regular) for one in marks] == [(True, True), (False, False)]

    cheat = table.players[first]
    report = reports.report_player(table.players[second], table.row, cheat.pk, "assistance")
    client.force_login(moderator.user)
    assert report.get_absolute_url() in client.get("/moderation/").text
    assert "very regular" in client.get(report.get_absolute_url()).text
    assert "1500 ms" in client.get(f"/moderation/matches/{table.id}/").text
    kept = client.post(report.get_absolute_url(), {"action": "void", "reason": "My words"})
    assert "My words</textarea>" in kept.text
    client.post(report.get_absolute_url(), {"action": "ban", "reason": "My words"})
    assert "My words" in client.get("/moderation/log/").text
    assert report.get_absolute_url() not in client.get("/moderation/").text


def test_a_player_reports_from_the_result(client):
    ann, bob = members("ann", "bob")
    match = ended(ann, bob)
    path = f"/matches/{match.pk}/report/"
    assert path not in client.get(f"/matches/{match.pk}/result/").text
    client.force_login(ann.user)
    assert path in client.get(f"/matches/{match.pk}/result/").text
    assert "My words" in client.post(path, {"accused": bob.pk, "comment": "My words"}).text
    sent = client.post(path, {"accused": bob.pk, "reason": "name"}, follow=True)
    assert "You reported" in sent.text
    assert Report.objects.get().accused == bob
