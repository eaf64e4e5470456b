from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from tests.tournaments.events.cup import (
    HOUR_MS,
    KNOCKOUT,
    MINUTE_MS,
    Cup,
    person,
    refused,
    terms,
    told,
)
from tournaments.core import clock
from tournaments.events.actions.entrants import entering
from tournaments.events.actions.setup import drafts, organizing
from tournaments.events.actions.setup.recurring import create_next
from tournaments.events.actions.setup.stored_terms import terms_of
from tournaments.events.driver.advance import advance_event
from tournaments.events.driver.time_caps import enforce_caps
from tournaments.events.entries.roster import enter
from tournaments.events.models import Ban, Event, Recurrence, TableMatch
from tournaments.events.reads import listings
from tournaments.events.reads.lineups import read_roster
from tournaments.notices.models import Notice
from tournaments.organizations.models import AuditEntry, Membership

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def actions(event_id):
    logged = AuditEntry.objects.filter(event=event_id).order_by("pk")
    return list(logged.values_list("action", flat=True))


def test_a_draft_is_left_alone_however_long_it_lies(time):
    olive = person()
    draft = drafts.draft_event(olive, terms(repeats="weekly", check_in_s=600))
    enter(draft, [[person()]])
    organizing.add_bots(olive, draft.pk, "easy", 2)
    later = replace(terms_of(draft), starts_at=draft.starts_at + timedelta(minutes=5))
    assert organizing.edit_event(olive, draft.pk, later).due_at is None
    time.jump(2 * HOUR_MS)
    advance_event(draft.pk)
    create_next(draft.recurrence_id)
    draft = Event.objects.get()
    assert (draft.status, draft.due_at, draft.entries.count()) == ("draft", None, 3)
    assert not Notice.objects.exists()
    assert not listings.starting_soon(olive)
    for service in (entering.join_event, organizing.start_event, organizing.cancel_event):
        assert refused(service, olive, draft.pk) == "not_published"
    assert refused(drafts.publish_event, olive, draft.pk) == "impossible_settings"


def test_publishing_tells_members_and_prepared_entrants_once_and_the_event_then_starts(time):
    olive, member, entrant = person(), person(), person()
    draft = drafts.draft_event(olive, terms())
    draft.organization.memberships.create(player=member, role=Membership.Role.MEMBER)
    enter(draft, [[entrant]])
    organizing.add_bots(olive, draft.pk, "easy", 1)
    for _ in range(2):
        assert drafts.publish_event(olive, draft.pk).due_at is not None
    assert (told("new-event"), told("event-entered")) == ([member], [entrant])
    assert actions(draft.pk) == ["event-drafted", "bots-added", "event-published"]
    time.jump(HOUR_MS)
    advance_event(draft.pk)
    assert Event.objects.get().is_running


@pytest.mark.parametrize("service", [drafts.publish_event, drafts.clone_event, drafts.delete_draft])
def test_a_referee_cannot_publish_clone_or_delete(service):
    draft, referee = drafts.draft_event(person(), terms()), person()
    draft.organization.memberships.create(player=referee, role=Membership.Role.REFEREE)
    assert refused(service, referee, draft.pk) == "not_organizer"


def test_only_a_draft_can_be_deleted_and_the_log_remembers_it():
    cup = Cup()
    assert refused(drafts.delete_draft, cup.organizer, cup.id) == "not_a_draft"
    draft = drafts.draft_event(cup.organizer, terms(repeats="weekly"))
    organizing.add_bots(cup.organizer, draft.pk, "easy", 2)
    drafts.delete_draft(cup.organizer, draft.pk)
    assert (Event.objects.get().pk, Recurrence.objects.count()) == (cup.id, 0)
    assert AuditEntry.objects.latest("pk").action == "draft-deleted"


def test_a_clone_keeps_the_terms_and_the_local_hour_and_takes_those_still_entered(time):
    time.jump(clock.to_ms(datetime(2030, 10, 1, tzinfo=UTC)) - clock.now_ms())
    when = {"starts_at": datetime(2030, 10, 25, 18, tzinfo=UTC), "time_zone": "Europe/Lisbon"}
    cup = Cup(people=4, repeats="weekly", max_rating=1700, **when).start()
    stays, also, leaver, banned = cup.people
    entering.withdraw_from_event(leaver, cup.id)
    ban = {"reason": "Rude", "created_by": cup.organizer, "created_at": clock.now()}
    Ban.objects.create(organization=cup.event.organization, player=banned, **ban)
    copy = drafts.clone_event(cup.organizer, cup.id, with_entrants=True)
    after_the_clocks_change = datetime(2030, 11, 1, 19, tzinfo=UTC)
    expected = replace(terms_of(cup.event), starts_at=after_the_clocks_change, repeats="")
    assert (copy.status, terms_of(copy)) == ("draft", expected)
    assert copy.join_code != cup.event.join_code
    assert [one.player for one in copy.invitations.order_by("pk")] == [stays, also]
    assert not read_roster(copy)
    assert not drafts.clone_event(cup.organizer, cup.id).entries.exists()


def test_a_running_event_takes_safe_changes_and_keeps_its_tables(time):
    cup = Cup(people=4).start()
    tables = [played.pk for played in cup.running]
    time.jump(2 * HOUR_MS)
    cup.edit(name="Owls", break_s=60, visibility="unlisted")
    assert [played.pk for played in cup.advance().running] == tables
    assert AuditEntry.objects.latest("pk").details == {
        "terms": "the name, who can find it and the break"
    }
    assert cup.play_round().record.current.break_ends_at == clock.now() + timedelta(minutes=1)


@pytest.mark.parametrize(
    "change", [{"stages": [KNOCKOUT]}, {"options": {"pace": "fast"}}, {"is_over_the_board": True}]
)
def test_what_its_draws_rest_on_is_fixed_once_it_runs(change):
    cup = Cup(people=2).start()
    assert refused(lambda: cup.edit(name="Owls", **change)) == "already_started"
    assert cup.event.name == "Club night"


def test_a_time_cap_that_is_set_or_moved_applies_to_the_round_that_is_on(time):
    cup = Cup(people=2).start()
    cup.edit(round_cap_s=600)
    assert TableMatch.objects.get().due_at == clock.now() + timedelta(minutes=9)
    cup.edit(round_cap_s=300)
    played = TableMatch.objects.get()
    assert played.due_at == clock.now() + timedelta(minutes=4)
    time.jump(4 * MINUTE_MS)
    cup.edit(round_cap_s=None)
    enforce_caps([played.pk])
    assert (TableMatch.objects.get().due_at, told("time-cap")) == (None, [])


def test_review_cannot_be_turned_off_under_a_draw_that_waits():
    cup = Cup(people=2, reviews_draws=True).start()
    assert refused(lambda: cup.edit(reviews_draws=False)) == "impossible_settings"


def test_bots_and_the_physical_game_exclude_each_other():
    cup = Cup(is_over_the_board=True)
    assert refused(organizing.add_bots, cup.organizer, cup.id, "easy", 1) == "impossible_settings"
    assert refused(lambda: Cup(bots=1).edit(is_over_the_board=True)) == "impossible_settings"
