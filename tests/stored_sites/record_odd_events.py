"""Recorded `odd_events.zip`: a site of release 0.1.0 whose events left the plain path.

That release ranked several of them by rules that have been mended since. This file is written for
its code, so copy it into a checkout of it, and run there:

    scripts/test -n0 tests/stored_sites/record_odd_events.py
"""

import json
from datetime import UTC, datetime
from pathlib import Path

from config.backups.saving import save_site
from tests.stored_sites import figures
from tests.support.rated import decide, open_table
from tests.support.workers import do_due_work
from tests.tournaments.events.cup import KNOCKOUT, Cup, person
from tests.tournaments.events.refereeing import begin, differences, won_by
from tests.tournaments.ranked.queue.queueing import resign
from tournaments.core import clock
from tournaments.events.actions import over_the_board
from tournaments.events.actions.control import sanctions
from tournaments.events.actions.entrants import admissions, claims, entering, members
from tournaments.events.models import Claim
from tournaments.matches.referee.state import Kind
from tournaments.ranked.circuits.organizing import add_event, close_circuit, create_circuit
from tournaments.ranked.models import QueueMatch, Season
from tournaments.ranked.seasons import turnover
from tournaments.ranked.seasons.formula import Rules

BACKUP = Path(__file__).with_name("odd_events.zip")
ROUND_ROBIN = {"format": "round-robin"}
TOP_FOUR = ({"format": "swiss", "rounds": 2, "qualify": 4}, KNOCKOUT)


def begun(name, *stages, people, **terms):
    return Cup(*stages, people=people, name=name, **terms).start()


def in_closed_circuit(cup):
    circuit = create_circuit(cup.organizer, cup.event.organization_id, cup.event.name)
    add_event(cup.organizer, circuit.pk, cup.id)
    close_circuit(cup.organizer, circuit.pk)


def finished_events():
    cup = begun("Never came", KNOCKOUT, people=3)
    in_closed_circuit(cup.play_out(absent=cup.entries[:1]))

    cup = begun("Left early", ROUND_ROBIN, people=6)
    last = cup.entries[-1]
    cup.play_round(merit=lambda entry: 0 if entry == last else -entry)
    entering.withdraw_from_event(cup.people[-1], cup.id)
    in_closed_circuit(cup.advance().play_out())

    cup = begun("Substituted", ROUND_ROBIN, people=4, is_over_the_board=True)
    cup.play_round().play_round()
    person("substitute")
    members.substitute_player(cup.organizer, cup.id, cup.people[0].pk, "@substitute")
    in_closed_circuit(cup.play_out())

    cup = begun("Disqualified", {"format": "swiss", "rounds": 1, "table_size": 4}, people=4)
    (played,) = cup.running
    begin(played)
    for player in cup.people[2:]:
        resign(played.match, player)
    sanctions.disqualify(cup.organizer, cup.id, cup.entries[1], "Outside help")
    cup.advance()

    cup = begun("Hole in the bracket", *TOP_FOUR, people=5)
    cup.play_out(absent=cup.entries[-1:])

    begun("Plain", KNOCKOUT, people=4).play_out()


def running_events(time):
    cup = begun("In the break", *TOP_FOUR, people=5, break_s=600)
    cup.play_round(absent=cup.entries[-1:])
    time.jump(600_000)
    cup.advance().play_round(absent=cup.entries[-1:])
    assert cup.record.current.number == 2

    cup = begun("In the bracket", *TOP_FOUR, people=5)
    while cup.record.current.number == 1:
        cup.play_round(absent=cup.entries[-1:])

    cup = begun("Halfway round", ROUND_ROBIN, people=5).play_round()
    entering.withdraw_from_event(cup.people[1], cup.id)
    cup.advance().play_round()

    cup = begun("Series", {**KNOCKOUT, "table_size": 4, "advance": 2, "series": 2}, people=8)
    cup.play_round()
    sanctions.disqualify(cup.organizer, cup.id, cup.entries[0], "Outside help")
    cup.advance().play_round()

    cup = begun("Lower bracket", {"format": "double-elimination"}, people=6).play_round()
    entering.withdraw_from_event(cup.people[2], cup.id)
    cup.advance().play_round()

    cup = begun("Groups", {**ROUND_ROBIN, "groups": 4, "qualify": 8}, KNOCKOUT, people=12)
    while cup.record.current.number == 1:
        cup.play_round()
    cup.play_round()

    cup = begun("Disputed", {"format": "swiss", "rounds": 2}, people=2, is_over_the_board=True)
    (played,) = cup.running
    sheet = won_by(played, cup.entries[0])
    report = over_the_board.report_scores(cup.people[0], cup.id, played.match_id, sheet)
    over_the_board.dispute_report(cup.people[1], cup.id, played.match_id, report.pk)

    cup = Cup(ROUND_ROBIN, name="Signed in", is_over_the_board=True)
    admissions.add_entrant(cup.organizer, cup.id, "Listed")
    secret = Claim.objects.get(event=cup.id).secret
    for _ in range(3):
        entering.join_event(person(), cup.id)
    cup.start().play_round().play_round()
    claims.claim_place(person("claimant"), secret)

    begun("Arena", {"format": "arena", "minutes": 30}, people=4).play_round()


def closed_season(time):
    turnover.open_first_season()
    pair = [person("champion"), person("last")]
    for _ in range(Rules().placement_matches):
        time.jump(1000)
        match = open_table(pair, kind=Kind.RANKED)
        QueueMatch.objects.create(match=match)
        decide(match, [1, 2])
    do_due_work()
    time.jump(clock.to_ms(Season.objects.get().due_at) - clock.now_ms())
    turnover.close_season(1)


def test_record(transactional_db, time, nudges, settings):
    settings.SECRET_KEY = "the key of a stored site, which guards nothing"
    time.jump(clock.to_ms(datetime(2025, 1, 6, 18, tzinfo=UTC)) - clock.now_ms())
    closed_season(time)
    finished_events()
    running_events(time)
    do_due_work()

    assert differences() == []
    with BACKUP.open("wb") as file:
        save_site(file)
    BACKUP.with_suffix(".json").write_text(json.dumps(figures.read(), indent=2) + "\n")
