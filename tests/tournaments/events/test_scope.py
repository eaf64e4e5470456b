"""A decision that reads only its entrants' tables does what one over the whole event would."""

from decimal import Decimal
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection, transaction

from tests.tournaments.events.cup import KNOCKOUT, MINUTE_MS, Cup, person, refused
from tests.tournaments.events.deciding import facts_of, undo_decision
from tournaments.events.actions.entrants import admissions, entering
from tournaments.events.decisions import deciding, withdrawals
from tournaments.events.decisions.corrections import Correction
from tournaments.events.decisions.excusals import Excusal
from tournaments.events.decisions.sanctions import Disqualification, Penalty
from tournaments.events.decisions.scope import record_for
from tournaments.events.decisions.withdrawals import Withdrawal, what_leaving_does
from tournaments.events.models import EntryPlayer
from tournaments.events.reads.record import Record
from tournaments.notices.models import Notice
from tournaments.organizations.models import AuditEntry

pytestmark = pytest.mark.django_db

SWISS = {"format": "swiss"}
ROUND_ROBIN = {"format": "round-robin"}


def what_comes_of(cup, change):
    with transaction.atomic():
        made = deciding.decide(cup.organizer, cup.id, change, deciding.Consent("Because"))
        stored = (made.entries, made.former, made.voided, made.last_table, made.last_result)
        after = facts_of(cup.advance())
        undo_decision(cup.organizer, cup.id, made.pk, reason="A mistake", replays=True)
        log = list(AuditEntry.objects.order_by("pk").values_list("action", "text", "details"))
        told = list(Notice.objects.order_by("pk").values_list("player", "kind", "message"))
        undone = facts_of(cup.advance())
        transaction.set_rollback(True)
    return stored, after, log, told, undone


@pytest.mark.slow
@pytest.mark.parametrize("stage", [SWISS, ROUND_ROBIN, {"format": "arena"}, KNOCKOUT])
def test_it_stores_logs_tells_and_undoes_the_same(time, monkeypatch, stage):
    cup = Cup(stage | {"table_size": 2}, people=8).start()
    ended = cup.running[0]
    cup.play_round()
    time.run(MINUTE_MS)
    entry = cup.advance().running[0].sides[0]
    changes = [Withdrawal((entry,))]
    if stage != KNOCKOUT:
        changes += [Penalty(entry, Decimal(1)), Disqualification(entry)]
        changes.append(Correction(ended.match_id, revision=1))
    if stage == SWISS:
        changes.append(Excusal(entry, 3))
    assert not any(record_for(cup.event, change).is_whole for change in changes)
    in_part = [what_comes_of(cup, change) for change in changes]
    monkeypatch.setattr(deciding, "record_for", lambda event, change: Record(event))
    assert in_part == [what_comes_of(cup, change) for change in changes]


def test_a_winner_who_waits_for_the_next_round_of_a_bracket_may_move_someone_up(time):
    cup = Cup(KNOCKOUT | {"table_size": 2}, people=4).start()
    cup.decide(first := cup.running[0])
    assert all(record_for(cup.event, Withdrawal((one,))).is_whole for one in first.sides)


@pytest.mark.parametrize(("stage", "fate"), [(SWISS, "stand."), (ROUND_ROBIN, "may not count.")])
def test_a_leaver_of_a_large_event_is_told_of_their_own_tables(time, monkeypatch, stage, fate):
    monkeypatch.setattr(withdrawals, "SMALL_FIELD", 2)
    cup = Cup(stage | {"table_size": 2}, people=4).start()
    played = cup.running[0]
    team = cup.record.roster[played.sides[0]]
    forfeit, results = what_leaving_does(cup.event, team)
    assert forfeit == f"{team.name} forfeits {played.title}."
    assert results.endswith(fate)


def test_names_from_before_their_keys_were_stored_are_still_taken():
    cup = Cup()
    entering.join_event(person("Anna"), cup.id)
    EntryPlayer.objects.update(name_keys=[])
    migration = import_module("tournaments.events.migrations.0018_name_keys")
    migration.store_name_keys(apps, connection.schema_editor())
    lookalike = "\N{CYRILLIC CAPITAL LETTER A}nna"
    assert refused(admissions.add_entrant, cup.organizer, cup.id, lookalike) == "name_taken"
