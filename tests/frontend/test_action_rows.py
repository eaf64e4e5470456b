"""An action about one person or one table reads no more rows in a larger event."""

from decimal import Decimal
from random import Random

import pytest
from django.db import connection
from django.urls import reverse

from benchmarks import big_event
from tests.permissions.visit import visit
from tests.support.clients import browser_of
from tests.support.rows import rows_read
from tournaments.events.actions import over_the_board
from tournaments.events.actions.control import calls, pausing
from tournaments.events.actions.entrants import admissions, entering
from tournaments.events.changes import changing
from tournaments.events.decisions import deciding
from tournaments.events.decisions.excusals import Excusal
from tournaments.events.decisions.sanctions import Disqualification, Penalty
from tournaments.events.decisions.substitutions import Substitution
from tournaments.events.decisions.withdrawals import SMALL_FIELD, Withdrawal
from tournaments.events.driver.advance import advance_event
from tournaments.events.entries.roster import enter
from tournaments.events.models import Event
from tournaments.events.reads.lineups import entry_of
from tournaments.events.reads.scoresheets import SideScore
from tournaments.events.reads.storing import store_view

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

FEW, MANY = 2 * SMALL_FIELD, 4 * SMALL_FIELD
SWISS = {"format": "swiss", "table_size": 2}
KNOCKOUT = {"format": "single-elimination", "table_size": 2}


class Scene:
    """An event, and the rows that each request reads in it. Every request is undone."""

    def __init__(self, size, stage, **terms):
        self.rows, self._lots = {}, Random(1)
        self.organizer, self.outsider, *self.people = big_event.create_accounts(
            size + 2, f"{size}-"
        )
        self.id = big_event.schedule_event(self.organizer, self.people, stage, **terms).pk
        self.at = {"event_id": self.id}

    @property
    def event(self):
        return Event.objects.get(pk=self.id)

    def play(self, rounds):
        """Stops just after a result of the round after these, and chooses another of its tables."""
        big_event.start_event(self.organizer, self.id)
        for _ in range(rounds):
            big_event.end_matches(big_event.running_matches(self.id), self._lots)
            with connection.cursor() as cursor:
                cursor.execute("ANALYZE")
            advance_event(self.id)
        store_view(self.id)
        self.ended, self.match, *_ = big_event.running_matches(self.id)
        big_event.end_matches([self.ended], self._lots)
        self.one, self.other = (seat.player for seat in self.match.seats.order_by("number"))
        self.entry = entry_of(self.one, self.event).pk
        return self

    def ask(self, who, route, data=None, method="post", **at):
        cookie, path = browser_of(who).cookies, reverse(route, kwargs=at or self.at)
        with rows_read() as reading:
            made = visit(cookie, method, path, data or {})
        assert made.response.status_code < 400, f"{route}: {made}"
        assert not made.refusals, f"{route}: {made}"
        # A table's first report raises no version.
        changes = not {"events_pendingchange", "events_scorereport"}.isdisjoint(made.written)
        assert changes == (method != "get"), f"{route}: {made}"
        self.rows[len(self.rows), method, route] = reading

    def open(self, who, route, **at):
        self.ask(who, route, method="get", **at)

    def apply(self, change, route, data, **at):
        """A preview shows the standings, so it is about the whole event. Its button is not."""
        token = deciding.preview(self.organizer, self.id, change).token
        consent = {"step": "apply", "token": token, "reason": "Unfair play"}
        self.ask(self.organizer, route, data | consent, **at)

    def join(self):
        code = self.event.join_code
        self.open(self.outsider, "join-by-code", code=code)
        self.ask(self.outsider, "join-by-code", code=code)
        self.ask(self.outsider, "api:join-by-code", {"name": "Zoë"}, code=code)
        for route in ("event-join", "api:event-join"):
            self.ask(self.outsider, route)
        for route in ("event-entrants-add", "api:event-entrants"):
            self.ask(self.organizer, route, {"who": "Zoë"})

    def claim(self):
        guest = admissions.add_entrant(self.organizer, self.id, "Listed").players[0]
        secret = guest.claims.get().secret
        self.open(self.outsider, "claim", secret=secret)
        for route in ("claim", "api:claim-accept"):
            self.ask(self.outsider, route, secret=secret)

    def withdraw(self, who):
        entry = entry_of(who, self.event).pk
        self.open(who, "event-withdraw")
        self.ask(who, "event-withdraw")
        self.ask(who, "api:event-entry-withdraw")
        self.ask(self.organizer, "api:event-withdraw", {"entrants": [entry]})
        if self.event.is_running:
            self.apply(Withdrawal((entry,)), "event-entrants-withdraw", {"only": entry})
        else:
            self.ask(self.organizer, "event-entrants-withdraw", {"only": entry})

    def change(self, who):
        at, staff = self.at | {"player_id": who.pk}, self.organizer
        self.open(staff, "event-entrant", **at)
        self.ask(staff, "event-entrant-rename", {"name": "Zoë"}, **at)
        self.ask(staff, "api:event-player", {"name": "Zoë"}, "patch", **at)
        self.ask(staff, "api:event-substitute", {"who": "Zoë"}, **at)
        self.ask(staff, "api:event-ban-player", {"reason": "Rude"}, **at)


def before_the_start(size):
    scene = Scene(size, SWISS, check_in_s=7200)
    first, last = scene.people[0], scene.people[-1]
    scene.join()
    Event.objects.filter(pk=scene.id).update(max_entrants=8)
    scene.event.entries.update(checked_in_at=None)
    scene.event.entries.filter(members__player__in=scene.people[8:]).update(is_waiting=True)
    store_view(scene.id)
    for route in ("event-check-in", "api:event-entry-check-in"):
        scene.ask(first, route)
    entry = entry_of(first, scene.event).pk
    scene.ask(scene.organizer, "event-entrants-check-in", {"only": entry})
    scene.ask(scene.organizer, "api:event-check-in", {"entrants": [entry]})
    scene.join()
    scene.claim()
    scene.change(first)
    scene.withdraw(first)
    scene.withdraw(last)
    Event.objects.filter(pk=scene.id).update(needs_approval=True)
    with changing(scene.id) as event:
        (asking,) = enter(event, [[scene.outsider]], is_pending=True)
    for answer in ("approve", "decline"):
        scene.ask(scene.organizer, f"event-entrants-{answer}", {"only": asking.pk})
        scene.ask(scene.organizer, f"api:event-{answer}", {"entrants": [asking.pk]})
    return scene


def entrants_of_a_swiss(size):
    scene = Scene(size, SWISS).play(2)
    staff, entry, why = scene.organizer, scene.entry, {"reason": "Unfair play"}
    scene.join()
    scene.change(scene.one)
    scene.withdraw(scene.one)
    at = scene.at | {"entrant_id": entry}
    scene.ask(staff, "api:event-penalize", {"points": 1, **why}, **at)
    scene.ask(staff, "api:event-disqualify", why, **at)
    scene.ask(staff, "api:event-excuse", {"round": 4}, **at)
    at = scene.at | {"entry_id": entry}
    scene.open(staff, "event-conduct", **at)
    for change, data in (
        (Penalty(entry, Decimal(1)), {"do": "penalize", "points": "1"}),
        (Disqualification(entry), {"do": "disqualify"}),
        (Excusal(entry, 4), {"do": "excuse", "round": 4}),
    ):
        scene.apply(change, "event-conduct", data, **at)
    at = scene.at | {"player_id": scene.one.pk}
    scene.apply(Substitution(scene.one.pk, "Zoë"), "event-entrant-substitute", {"who": "Zoë"}, **at)
    scene.claim()
    deciding.decide(staff, scene.id, Withdrawal((entry,)), deciding.NO_PREVIEW)
    scene.ask(staff, "api:event-reinstate", {"entrants": [entry]})
    for route in ("event-return", "api:event-entry-return"):
        scene.ask(scene.one, route)
    return scene


def a_table_online(size):
    scene = Scene(size, SWISS).play(1)
    staff, at = scene.organizer, scene.at | {"match_id": scene.match.pk}
    scene.open(staff, "result-restart", **at)
    for route in ("result-restart", "api:event-match-restart"):
        scene.ask(staff, route, {"reason": "The network failed"}, **at)
    for route in ("table-extend", "api:event-match-extend"):
        scene.ask(staff, route, {"minutes": 5}, **at)
    for route in ("table-pause", "api:event-match-pause"):
        scene.ask(staff, route, **at)
    pausing.pause_table(staff, scene.id, scene.match.pk)
    for route in ("table-resume", "api:event-match-resume"):
        scene.ask(staff, route, **at)
    scene.open(scene.one, "event-call")
    for route in ("event-call", "api:event-entry-call"):
        scene.ask(scene.one, route)
    at = scene.at | {"call_id": calls.call_referee(scene.one, scene.id).pk}
    for route in ("call-take", "call-answer", "api:event-call-take", "api:event-call-answer"):
        scene.ask(staff, route, **at)
    return scene


def a_real_table(size):
    scene = Scene(size, SWISS, is_over_the_board=True).play(1)
    staff, at = scene.organizer, scene.at | {"match_id": scene.match.pk}
    typed = {"score_1_1": 5, "score_2_1": 3}
    sides = [{"entrant": one, "scores": [n]} for n, one in enumerate(scene.match.at_table.sides)]
    scene.open(staff, "result-edit", **at)
    scene.ask(staff, "result-edit", typed | {"revision": 0, "step": "save"}, **at)
    scene.ask(staff, "api:event-scores", {"sides": sides}, **at)
    scene.open(scene.one, "result-report", **at)
    scene.ask(scene.one, "result-report", typed, **at)
    scene.ask(scene.one, "api:event-report", {"sides": sides}, **at)
    sheet = [SideScore((5,)), SideScore((3,))]
    report = over_the_board.report_scores(scene.one, scene.id, scene.match.pk, sheet).pk
    scene.open(scene.other, "result-report", **at)
    for answer in ("confirm", "dispute"):
        scene.ask(scene.other, f"result-{answer}", {"report": report}, **at)
        scene.ask(scene.other, f"api:event-report-{answer}", report_id=report, **at)
    at, void = scene.at | {"match_id": scene.ended.pk}, {"revision": 1, "sides": None}
    preview = reverse("api:event-correct-preview", kwargs=at)
    token = browser_of(staff).post(preview, void, "application/json").json()["token"]
    scene.ask(staff, "api:event-correct", void | {"token": token, "reason": "Wrong table"}, **at)
    return scene


def an_arena(size):
    scene = Scene(size, {"format": "arena", "table_size": 2}).play(0)
    scene.join()
    scene.withdraw(scene.one)
    for route in ("event-pause", "api:event-entry-pause"):
        scene.ask(scene.one, route)
    entering.pause_entry(scene.one, scene.id)
    scene.ask(scene.one, "event-return")
    scene.ask(scene.organizer, "control-present", entry_id=scene.entry, **scene.at)
    scene.ask(scene.organizer, "api:event-mark-present", {"entrants": [scene.entry]})
    return scene


def leaving(stage):
    def play(size):
        scene = Scene(size, stage).play(1)
        scene.withdraw(scene.one)
        return scene

    return play


def going_home_after_the_cut(size):
    scene = Scene(size, SWISS | {"rounds": 1})
    first = scene.event.stages.get()
    scene.event.stages.create(number=2, settings=KNOCKOUT)
    scene.event.stages.filter(number=1).update(settings=first.settings | {"qualify": 8})
    scene.play(1)
    scene.withdraw(scene.one)
    out = scene.event.entries.exclude(seedings__stage__number=2).first()
    scene.withdraw(out.members.get().player)
    return scene


@pytest.mark.parametrize(
    "play",
    [
        before_the_start,
        entrants_of_a_swiss,
        a_table_online,
        a_real_table,
        an_arena,
        pytest.param(
            leaving({"format": "round-robin", "table_size": 2, "groups": 16}), id="groups"
        ),
        pytest.param(leaving(KNOCKOUT), id="knockout"),
        going_home_after_the_cut,
    ],
)
def test_an_action_reads_no_more_rows_in_an_event_of_twice_the_size(time, play):
    few, many = play(FEW).rows, play(MANY).rows
    grown = [key for key in few if many[key].rows > few[key].rows + 5]
    assert not grown, "\n".join(f"{key}: {few[key].rows} rows, then {many[key]}" for key in grown)
