"""An event whose organizer and players do things at random, each through its real service."""

from collections import Counter
from contextlib import suppress
from decimal import Decimal
from random import Random

from games.refusal import Refusal
from tests.support.rated import rate_all
from tests.tournaments.events.cup import IN_TEAMS, MINUTE_MS, Cup, person
from tests.tournaments.events.refereeing import begin, matches_of
from tournaments import clock
from tournaments.events.control import calls, excusals, held_draws, pacing, pausing, sanctions
from tournaments.events.entrants import admissions, answers, attendance, claims, entering, members
from tournaments.events.entrants.roster import read_everyone
from tournaments.events.models import EntryInvitation
from tournaments.events.organizations import bans
from tournaments.events.results import corrections, over_the_board
from tournaments.events.results.amendment import corrections_in_force
from tournaments.events.results.scoresheets import SideScore
from tournaments.events.running.driver import advance_if_due
from tournaments.events.setup import organizing
from tournaments.matches.models import Result, Seat
from tournaments.matches.settling import settle_result
from tournaments.players import accounts
from tournaments.players.models import Departure
from workers.matches import RESULT_LISTENERS
from workers.players import DEPARTURE_LISTENERS


class Mayhem:
    """Every choice is among rows in the order of their making, so a seed repeats itself."""

    def __init__(self, stages, seed, time):
        self.random, self.time = Random(seed), time
        self.done = []
        """The names of the deeds that were not refused."""
        chance = self.chance
        self.cup = Cup(
            *stages,
            people=self.random.randint(4, 7),
            reviews_draws=chance(0.3),
            is_over_the_board=chance(0.3),
            break_s=30 * chance(0.4),
            **IN_TEAMS if chance(0.2) and all("table_size" not in one for one in stages) else {},
        )
        self.boss = (self.cup.organizer, self.cup.id)
        self.people = list(self.cup.people)
        self.add()
        self.cup.start()

    def act(self):
        (deed,) = self.random.choices(list(DEEDS), list(DEEDS.values()))
        with suppress(Refusal, NothingToChoose):
            deed(self)
            self.done.append(deed.__name__)
        if self.chance(0.8):  # Otherwise the workers are behind.
            self.work()

    def work(self):
        """As the workers do: the driver runs only if something has made the event due."""
        for departure in Departure.objects.order_by("pk"):
            accounts.settle_departure(departure.pk, DEPARTURE_LISTENERS)
        while True:
            advance_if_due(self.cup.id)
            if not (results := Result.objects.exclude(due_at=None).order_by("pk")):
                return
            for result in results:
                settle_result(result.pk, RESULT_LISTENERS)

    def wind_up(self):
        """Does only what the event waits for. It has stalled if that is nothing."""
        with suppress(Refusal):
            pausing.resume_event(*self.boss)
        for _ in range(100):
            self.work()
            event = self.cup.event
            if event.is_over:
                return rate_all()
            if held := held_draws.held_draw(event):
                self.publish(is_fresh=not held.is_outdated)
            elif running := self.running():
                self.cup.decide(running[0])
                if not self.cup.record.current.format.has_rounds:
                    self.time.run(MINUTE_MS)
            else:
                assert event.due_at, "The event has stalled."
                self.time.run(max(1, clock.to_ms(event.due_at) - clock.now_ms() + 1))
        raise AssertionError("The event does not end.")

    def doubly_seated(self):
        live = Seat.objects.filter(match__ended_at=None, has_left=False)
        seated = Counter(live.values_list("player", flat=True))
        return [player for player, seats in seated.items() if seats > 1]

    def chance(self, odds):
        return self.random.random() < odds

    def one_of(self, things):
        if not (things := list(things)):
            raise NothingToChoose
        return self.random.choice(things)

    def running(self):
        return [played for played in matches_of(self.cup) if not played.match.revision]

    def entry(self):
        return self.one_of(read_everyone(self.cup.event)).id

    def entrant(self):
        return self.one_of(self.one_of(read_everyone(self.cup.event)).players).pk

    def anyone(self):
        return self.one_of(self.people)

    def sheet(self, played):
        size = played.match.seat_count // len(played.sides)
        return [
            SideScore((self.random.randint(0, 3),) * size, is_absent=self.chance(0.1))
            for _ in played.sides
        ]

    def finish(self):
        played = self.one_of(self.running())
        if played.match.is_over_the_board:
            over_the_board.enter_scores(*self.boss, played.match_id, self.sheet(played))
        else:
            merits = {entry: self.random.randint(0, 3) for entry in played.sides}
            absent = [entry for entry in played.sides if self.chance(0.08)]
            self.cup.decide(played, merits.get, absent)

    def sit_down(self):
        begin(self.one_of(self.running()))

    def wait(self):
        self.time.run(self.random.choice([1, 31_000, MINUTE_MS]))

    def correct(self):
        played = self.one_of(matches_of(self.cup))
        sheet = None if self.chance(0.25) else self.sheet(played)
        seen = (*self.boss, played.match_id, sheet, played.match.revision)
        token = corrections.preview_correction(*seen).token
        corrections.correct_result(*seen, reason="Why", token=token, replays=self.chance(0.5))

    def undo(self):
        which = (*self.boss, self.one_of(corrections_in_force(self.cup.event)).pk)
        token = corrections.preview_undo(*which).token
        corrections.undo_correction(*which, reason="Why", token=token, replays=self.chance(0.5))

    def restart(self):
        corrections.restart_match(*self.boss, self.one_of(self.running()).match_id, "Why")

    def publish(self, is_fresh=None):
        def held():
            return self.one_of(filter(None, [held_draws.held_draw(self.cup.event)]))

        if not (is_fresh or (is_fresh is None and self.chance(0.6))):
            held_draws.redraw(*self.boss, held().version)
        held_draws.publish_draw(*self.boss, held().version)

    def swap(self):
        held = self.one_of(filter(None, [held_draws.held_draw(self.cup.event)]))
        held_draws.swap_seats(*self.boss, held.version, self.entry(), self.entry())

    def pause(self):
        pausing.pause_event(*self.boss)

    def resume(self):
        pausing.resume_event(*self.boss)

    def hold_a_table(self):
        service = self.one_of([pausing.pause_table, pausing.resume_table])
        service(*self.boss, self.one_of(self.running()).match_id)

    def end_break(self):
        pacing.end_break(*self.boss)

    def disqualify(self):
        sanctions.disqualify(*self.boss, self.entry(), "Why")

    def penalize(self):
        sanctions.give_penalty(*self.boss, self.entry(), Decimal("1.5"), "Why")

    def revoke(self):
        sanctions.revoke_sanction(*self.boss, self.one_of(self.cup.event.sanctions.all()).pk, "Why")

    def excuse(self):
        excusals.excuse_entry(*self.boss, self.entry(), self.cup.rounds + 1)

    def ban(self):
        bans.ban_player(*self.boss, self.entrant(), "Why")

    def add(self):
        admissions.add_entrant(*self.boss, f"Guest {len(self.done)}")

    def substitute(self):
        who = f"@{self.anyone().name}" if self.chance(0.5) else f"Guest {len(self.done)}"
        found = members.substitute_player(*self.boss, self.entrant(), who)
        if isinstance(found, EntryInvitation):
            answers.accept_invitation(found.player, self.cup.id, found.player_id)

    def claim(self):
        secret = self.one_of(self.cup.event.claims.order_by("pk")).secret
        claims.claim_place(self.anyone() if self.chance(0.5) else None, secret)

    def reissue(self):
        claims.reissue_claim(*self.boss, self.entrant())

    def attend_to(self):
        services = attendance.withdraw_entries, attendance.reinstate_entries
        self.one_of([*services, attendance.mark_present])(*self.boss, [self.entry()])

    def come_or_go(self):
        coming = entering.join_event, entering.return_to_event, entering.return_to_event
        going = entering.withdraw_from_event, entering.pause_entry
        self.one_of([*coming, *going, calls.call_referee])(self.anyone(), self.cup.id)

    def join_late(self):
        self.people.append(person())
        entering.join_event(self.people[-1], self.cup.id)

    def delete_account(self):
        self.people.remove(leaver := self.anyone())
        accounts.delete_player(leaver)

    def edit(self):
        self.cup.edit(reviews_draws=self.chance(0.3), max_entrants=self.one_of([None, 8]))

    def cancel(self):
        organizing.cancel_event(*self.boss)


class NothingToChoose(Exception):
    pass


DEEDS = {
    Mayhem.finish: 36,
    Mayhem.correct: 12,
    Mayhem.publish: 10,
    **dict.fromkeys([Mayhem.sit_down, Mayhem.wait, Mayhem.resume, Mayhem.undo], 6),
    **dict.fromkeys([Mayhem.come_or_go, Mayhem.attend_to, Mayhem.substitute, Mayhem.excuse], 4),
    **dict.fromkeys([Mayhem.restart, Mayhem.swap, Mayhem.end_break, Mayhem.revoke], 3),
    **dict.fromkeys([Mayhem.pause, Mayhem.disqualify, Mayhem.claim, Mayhem.join_late], 2),
    **dict.fromkeys([Mayhem.hold_a_table, Mayhem.penalize, Mayhem.ban, Mayhem.add], 1),
    **dict.fromkeys([Mayhem.reissue, Mayhem.delete_account, Mayhem.edit], 1),
    Mayhem.cancel: 0.1,
}
"""With how often each is tried."""
