from datetime import timedelta

import pytest
from django.db import IntegrityError

from games.refusal import Refusal
from tests.tournaments.events.cup import IN_TEAMS, KNOCKOUT, SWISS, Cup, person, refused, terms
from tournaments.core import clock
from tournaments.events.actions.entrants import departures, entering
from tournaments.events.actions.entrants.attendance import withdraw_entries
from tournaments.events.actions.setup import organizing
from tournaments.events.entries.roster import enter
from tournaments.events.models import Entry, Event
from tournaments.matches.models import Seat
from tournaments.matches.play import attend_match
from tournaments.matches.referee.outcome import Source
from tournaments.organizations.models import Membership, Organization
from tournaments.players.guests import create_guest

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def lineups(cup):
    return [list(team.players) for team in cup.record.roster.values()]


def test_an_organizers_events_share_the_organization_that_came_with_the_first():
    ann = person("ann")
    events = [organizing.create_event(ann, terms()) for _ in range(2)]
    organization = Organization.objects.get()
    assert [event.organization for event in events] == [organization] * 2
    assert (str(organization), organization.memberships.get().role) == ("ann", "owner")
    assert refused(organizing.create_event, create_guest(), terms()) == "account_needed"


@pytest.mark.parametrize(
    ("stages", "changes", "reason"),
    [
        ([SWISS], {"name": "  "}, "Give the event a name"),
        ([SWISS], {"name": "a\0b"}, "control characters"),
        ([SWISS], {"time_zone": "Mars/Olympus"}, "time zone"),
        ([SWISS], {"no_show_s": 0}, "from 30 seconds"),
        ([SWISS], {"min_entrants": 1}, "from 2"),
        ([SWISS], {"repeats": "hourly"}, "weekly"),
        ([SWISS], {"check_in_s": 0}, "1 minute to 1 day"),
        ([SWISS], {"opens_before_s": 600, "closes_before_s": 600}, "before it opens"),
        ([SWISS], {"round_cap_s": 120}, "longer cap"),
        ([{"format": "arena"}], {"round_every_s": 600}, "no rounds"),
        ([SWISS], {"options": {"colour": "red"}}, "no option"),
        ([SWISS | {"table_size": 3}], IN_TEAMS, "seats at most 2"),
        ([KNOCKOUT | {"advance": 2}], {}, "dvanc"),
        ([SWISS, KNOCKOUT], {}, "how many qualify"),
    ],
)
def test_impossible_terms_are_refused_and_leave_nothing(stages, changes, reason):
    with pytest.raises(Refusal, match=reason):
        organizing.create_event(person(), terms(*stages, **changes))
    assert not Organization.objects.exists()


@pytest.mark.parametrize("role", [None, "member", "referee"])
def test_only_organizers_organize(role):
    cup, other = Cup(bots=2), person()
    Cup()
    if role:
        Membership.objects.create(organization=cup.event.organization, player=other, role=role)
    for service, *arguments in (
        (organizing.edit_event, terms()),
        (organizing.add_bots, "easy", 1),
        (organizing.start_event,),
        (organizing.cancel_event,),
        (organizing.stop_recurrence,),
    ):
        assert refused(service, other, cup.id, *arguments) == "not_organizer"


def test_editing_moves_the_start_and_keeps_the_entrants():
    cup, later = Cup(people=2), clock.now() + timedelta(days=1)
    organizing.edit_event(cup.organizer, cup.id, terms(KNOCKOUT, starts_at=later))
    assert (cup.event.due_at, len(lineups(cup))) == (later - timedelta(minutes=15), 2)
    assert [stage.format.key for stage in cup.record.stages] == ["single-elimination"]
    cup.start()
    assert refused(organizing.edit_event, cup.organizer, cup.id, terms()) == "already_started"


def test_bots_of_any_level_come_and_go():
    cup = Cup(people=1, bots=2)
    organizing.add_bots(cup.organizer, cup.id, "easy", 1)
    organizing.add_bots(cup.organizer, cup.id, "hard", 1)
    withdraw_entries(cup.organizer, cup.id, [cup.entries[0] + 1])
    assert [team[0].bot_level for team in lineups(cup)] == ["", "easy", "easy", "hard"]
    assert refused(organizing.add_bots, cup.organizer, cup.id, "wise", 1) == "unknown_bot"
    assert refused(organizing.add_bots, cup.organizer, cup.id, "easy", 254) == "too_many_bots"


def test_starting_early_with_too_few_is_refused_and_cancels_nothing():
    cup = Cup(people=1)
    assert refused(organizing.start_event, cup.organizer, cup.id) == "too_few"
    assert cup.event.is_scheduled


def test_cancelling_voids_the_matches_that_are_on_and_keeps_the_rest():
    cup = Cup(people=4).start()
    ended, stopped = cup.running
    cup.decide(ended)
    organizing.cancel_event(cup.organizer, cup.id, "The hall is flooded.")
    results = cup.advance().record.results
    assert results[ended.match_id].source == Source.REFEREE
    assert results[stopped.match_id].source == Source.VOID
    assert (cup.event.cancel_reason, cup.rounds) == ("The hall is flooded.", 1)
    assert refused(entering.join_event, person(), cup.id) == "event_over"


def test_the_database_forbids_a_second_entry():
    cup = Cup(people=1)
    with pytest.raises(IntegrityError, match="one_entry_a_player"):
        enter(cup.event, [cup.people])


def test_guests_join_only_if_allowed_and_are_not_rated():
    guest = create_guest()
    assert refused(entering.join_event, guest, Cup(allows_guests=False).id) == "account_needed"
    cup = Cup(people=1)
    entering.join_event(guest, cup.id)
    cup.start()
    assert dict(Seat.objects.values_list("player", "rated")) == {
        guest.pk: False,
        cup.people[0].pk: True,
    }


def test_withdrawing_before_the_start_leaves_no_trace():
    cup = Cup(people=1)
    for _ in range(2):
        entering.withdraw_from_event(cup.people[0], cup.id)
    assert not Entry.objects.exists()


def test_withdrawing_forfeits_the_running_match():
    cup = Cup(KNOCKOUT, people=2).start()
    for player in cup.people:
        attend_match(player, cup.running[0].match_id)
    for _ in range(2):
        entering.withdraw_from_event(cup.people[0], cup.id)
    assert cup.advance().ranks == [2, 1]


def test_withdrawing_over_a_draw_and_coming_back_earns_nothing(time):
    cup = Cup(people=4, break_s=10).start().play_round(merit=lambda entry: entry)
    entering.withdraw_from_event(cup.people[0], cup.id)
    time.run(10_000)
    cup.advance()
    entering.return_to_event(cup.people[0], cup.id)
    record = cup.play_out().record
    standings = record.current.format.standings(record.facts_of(record.current))
    assert {row.entrant: row.points for row in standings}[cup.entries[0]] == 0


def test_late_entry_is_as_the_format_allows():
    swiss, late = Cup(bots=3).start(), person()
    entry = entering.join_event(late, swiss.id)
    assert any(entry.pk in played.sides for played in swiss.play_round().running)
    assert refused(entering.join_event, person(), swiss.id) == "too_late"
    assert refused(entering.join_event, late, Cup(KNOCKOUT, bots=2).start().id) == "too_late"


def test_a_departed_player_is_not_paired_again_and_their_results_stay():
    cup = Cup(people=4).start()
    for played in cup.running:
        cup.decide(played)
    waiting = Cup()
    entering.join_event(cup.people[0], waiting.id)
    for _ in range(2):
        departures.leave_events(cup.people[0])
    assert not any(cup.entries[0] in played.sides for played in cup.advance().running)
    assert lineups(waiting) == []
    cup.play_out()
    assert [entry["rank"] for entry in departures.entries_of(cup.people[0])] == cup.ranks[:1]


def test_partners_are_invited_or_given_and_the_odd_one_out_gets_a_bot():
    cup = Cup(people=5, **IN_TEAMS)
    ann, bo, cy, di, ed = cup.people
    invitation = Entry.objects.get(pk=cup.entries[0]).invitation
    for _ in range(2):
        entering.join_event(ed, cup.id, invitation)
    assert refused(entering.join_event, bo, cup.id, invitation) == "invitation_closed"
    *people, (odd, bot) = lineups(cup.start())
    assert (people, odd, bot.is_bot) == ([[ann, ed], [bo, cy]], di, True)
    (played,) = cup.running
    seated = [seat.player for seat in played.match.seats.all()]
    assert all([seated[seat], seated[seat + 2]] in lineups(cup) for seat in (0, 1))
    assert cup.play_out().ranks[0] == 1


def test_a_partner_stays_when_the_one_who_invited_them_withdraws():
    cup, partner, third = Cup(people=1, **IN_TEAMS), person(), person()
    invitation = Entry.objects.get().invitation
    entering.join_event(partner, cup.id, invitation)
    entering.withdraw_from_event(cup.people[0], cup.id)
    entering.join_event(third, cup.id, invitation)
    assert lineups(cup) == [[partner, third]]


def test_dropping_teams_gives_everyone_an_entry_of_their_own():
    cup = Cup(bots=2, **IN_TEAMS)
    assert list(map(len, lineups(cup))) == [2, 2]
    organizing.edit_event(cup.organizer, cup.id, terms(game="bee-careful"))
    assert list(map(len, lineups(cup))) == [1] * 4
    assert Event.objects.get().team_size == 1
