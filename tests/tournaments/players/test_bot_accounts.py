import pytest
from django.contrib.auth.models import Permission

from tests.support.rated import finish
from tests.tournaments.events.cup import Cup, person, refused, told
from tests.tournaments.ranked.ladders.club import Club
from tournaments.core.limits import Limits
from tournaments.events.actions.entrants import admissions, entering, members
from tournaments.events.actions.entrants.bans import ban_player
from tournaments.events.actions.entrants.bot_entries import act_for_bot
from tournaments.events.rights import may_see
from tournaments.events.settings.terms import BadTerm
from tournaments.fair_play.bans import ban_from_site, lift_ban
from tournaments.fair_play.models import Expulsion
from tournaments.formats.facts import Status
from tournaments.players.accounts import delete_player, rename_player
from tournaments.players.bot_accounts import create_bot, reissue_bot_token, retire_bot
from tournaments.players.guests import create_guest
from tournaments.players.models import Departure, Player
from tournaments.players.tokens import token_for_authorization
from tournaments.ranked.ladders.joining import join_ladder
from tournaments.ranked.queue.tickets import join_queues
from tournaments.ratings.boards import pool_board
from tournaments.ratings.models import Pool
from workers.players import settle_departure

pytestmark = pytest.mark.django_db


def bot(name="Buzz", owner=None):
    return create_bot(owner or person(), name)[0]


def test_a_bot_cannot_pass_for_anyone_and_only_an_account_has_a_few():
    ann, buzz = person("ann"), bot()
    for name in ("ANN", "buzz", "Bramble", "daisy 2", " ", "a\0"):
        assert refused(create_bot, ann, name) == "bad_name"
    assert refused(rename_player, ann, "BUZZ") == "bad_name"
    assert refused(create_bot, create_guest(), "Mine") == "account_needed"
    assert refused(create_bot, buzz, "Mine") == "account_needed"
    own = [bot(f"Bot {number}", ann) for number in range(Limits.bots_an_account)]
    assert refused(create_bot, ann, "Another") == "too_many_bots"
    assert refused(retire_bot, ann, buzz.pk) == "no_such_bot"
    assert refused(reissue_bot_token, ann, buzz.pk) == "no_such_bot"
    retire_bot(ann, own[0].pk)
    assert bot("Another", ann).owner == ann


def test_a_bot_is_rated_but_kept_off_the_boards_the_queue_and_the_ladders():
    buzz, ben = bot(), person()
    finish([buzz, ben])
    pool = Pool.objects.get()
    assert [row.player for row in pool_board(pool, with_bots=True)] == [buzz, ben]
    assert [row.player for row in pool_board(pool, with_bots=False)] == [ben]
    assert refused(join_queues, buzz, ["beesmart"]) == "people_only"
    assert refused(join_ladder, buzz, Club("").id) == "people_only"


def test_the_policy_binds_entrants_organizers_and_later_edits():
    buzz, ann = bot(), person("ann")
    usual, contest = Cup(people=1), Cup(bot_policy="bots_only", bots=1, allows_guests=False)
    assert refused(entering.join_event, buzz, usual.id) == "people_only"
    swap = (usual.organizer, usual.id, usual.people[0].pk, "@buzz")
    assert refused(members.substitute_player, *swap) == "people_only"
    assert refused(entering.join_event, ann, contest.id) == "bots_only"
    for who in ("@ann", "A guest"):
        assert refused(admissions.add_entrant, contest.organizer, contest.id, who) == "bots_only"
    assert admissions.add_entrant(contest.organizer, contest.id, "@buzz").player == buzz
    assert entering.join_event(buzz, contest.id).members.get().player == buzz

    usual.edit(bot_policy="mixed")
    entering.join_event(buzz, usual.id)
    for change in ({"bot_policy": "people_only"}, {"bot_policy": "bots_only"}):
        with pytest.raises(BadTerm, match="shut out 1 entrant"):
            usual.edit(**change)
    with pytest.raises(BadTerm, match="over the board"):
        usual.edit(is_over_the_board=True)


def test_unlike_a_house_bot_it_is_called_to_its_table_and_can_fail_to_come():
    cup, buzz = Cup({"format": "swiss", "rounds": 3}, bot_policy="mixed", bots=1), bot()
    entry = entering.join_event(buzz, cup.id)
    (played,) = cup.start().running
    assert (told("seated"), played.match.status) == ([buzz], "waiting")
    cup.decide(played, absent=[entry.pk])
    record = cup.record
    assert record.status_of(record.roster[entry.pk]) is Status.AWAY


def test_an_owners_invitation_holds_for_their_bot_and_they_can_follow_it():
    cup, buzz = Cup(bot_policy="bots_only", visibility="invited"), bot()
    assert refused(act_for_bot, buzz.owner, cup.id, buzz.pk, "join") == "not_invited"
    assert refused(act_for_bot, cup.organizer, cup.id, buzz.pk, "join") == "no_such_bot"
    act_for_bot(buzz.owner, cup.id, buzz.pk, "join", codes=[cup.event.join_code])
    assert (cup.placed, may_see(buzz.owner, cup.event)) == ([buzz], True)


def test_bots_go_with_their_owners_deletion():
    cup, (buzz, secret) = Cup(bot_policy="mixed"), create_bot(person(), "Buzz")
    entering.join_event(buzz, cup.id)
    delete_player(buzz.owner)
    assert refused(token_for_authorization, f"Bearer {secret}") == "bad_token"
    for departure in Departure.objects.all():
        settle_departure(departure.pk)
    assert (cup.placed, Player.objects.get(pk=buzz.pk).name) == ([], "Retired bot")


def test_bots_share_their_owners_ban_from_an_organization():
    cup = Cup(bot_policy="mixed", people=1)
    buzz = bot(owner=cup.people[0])
    entering.join_event(buzz, cup.id)
    ban_player(cup.organizer, cup.id, buzz.owner_id, "Rude")
    assert (cup.placed, refused(entering.join_event, buzz, cup.id)) == ([], "banned")


def test_bots_share_their_owners_ban_from_the_site_and_keep_one_of_their_own():
    moderator, ann = person(), person()
    moderator.user.user_permissions.add(Permission.objects.get(codename="moderate"))
    (buzz, secret), staller = create_bot(ann, "Buzz"), bot("Staller", ann)
    ban_from_site(moderator, staller.pk, "Stalling")
    ban_from_site(moderator, ann.pk, "Cheating")
    assert refused(token_for_authorization, f"Bearer {secret}") == "banned"
    assert {one.player for one in Expulsion.objects.all()} == {ann, buzz, staller}
    assert refused(lift_ban, moderator, buzz.pk, "Sorry") == "owner_banned"
    lift_ban(moderator, ann.pk, "Sorry")
    assert token_for_authorization(f"Bearer {secret}").player == buzz
    assert list(Player.objects.exclude(banned_at=None)) == [staller]
