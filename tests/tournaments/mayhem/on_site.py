"""An event on the site, with its workers and the checks that follow each deed."""

from collections import Counter
from random import Random

import msgspec
from django.db import connection

from games.refusal import Refusal
from tests.support.rated import rate_all, recount_all
from tests.tournaments.events.cup import IN_TEAMS, MINUTE_MS, Cup, person
from tests.tournaments.events.refereeing import differences
from tests.tournaments.mayhem import properties
from tests.tournaments.mayhem.account import Account, Presence, matches_in
from tests.tournaments.mayhem.findings import Property
from tests.tournaments.mayhem.outlets import Outlets, as_picture
from tests.tournaments.mayhem.plans import draw_plan
from tournaments.core import clock
from tournaments.events.actions.entrants import admissions, entering
from tournaments.events.driver.advance import advance_if_due
from tournaments.events.models import Entry
from tournaments.events.reads.export.document import document_of
from tournaments.matches.models import Result, Seat
from tournaments.matches.settling import settle_results
from tournaments.players import accounts
from tournaments.players.models import Departure
from tournaments.ratings.models import LedgerRow, Rating, Trophy
from workers.matches import RESULT_LISTENERS
from workers.players import DEPARTURE_LISTENERS


class NothingToChoose(Exception):
    pass


class OnSite:
    """Every choice is among rows in the order of their making, so a seed repeats itself."""

    def __init__(self, seed, time, findings):
        self.lots, self.time, self.findings = Random(seed), time, findings
        self.account = Account()
        self.in_force = []
        """The decisions that have not been undone, each with what then changes in the account."""
        self.people, self._guests = [], 0
        self.highest_score = self.lots.choice([1, 3, 3, 20])
        _number_entries_from_one()
        self._create(seed)
        self.boss = (self.cup.organizer, self.cup.id)
        self.cup.start()
        self.read_lineups()
        self.look()

    def _create(self, seed):
        chance, is_in_teams = self.chance, self.chance(0.2)
        size = self.lots.choice([3, 4, 4, 5] if is_in_teams else [3, 4, 4, 5, 5, 6, 6, 7, 8, 9])
        most_sides = 2 if is_in_teams else 5
        self.stages = draw_plan(seed, self.lots, size, most_sides=most_sides, most_rounds=6)
        self.terms = {
            "reviews_draws": chance(0.2),
            "is_over_the_board": chance(0.4),
            "break_s": 30 * chance(0.7),
            **(IN_TEAMS if is_in_teams else {}),
        }
        self.findings.tell(f"{size} entrants in {self.stages}, with {self.terms}")
        self.cup = Cup(*self.stages, **self.terms)
        for _ in range(size * (1 + is_in_teams)):
            if chance(0.15):
                admissions.add_entrant(self.cup.organizer, self.cup.id, self.new_guest())
            else:
                entering.join_event(self.new_person(), self.cup.id)

    def new_person(self):
        self.people.append(person(f"user-{self.new_guest().split()[1]}"))
        return self.people[-1]

    def new_guest(self):
        self._guests += 1
        return f"Guest {self._guests}"

    def chance(self, odds):
        return self.lots.random() < odds

    def one_of(self, things):
        if not (things := list(things)):
            raise NothingToChoose
        return self.lots.choice(things)

    # The event

    @property
    def picture(self):
        return self.account.picture

    @property
    def is_over(self):
        return self.picture.event.status in ("finished", "cancelled")

    def matches(self):
        return [match for _, _, match in matches_in(self.picture)]

    def running(self):
        return [match for match in self.matches() if match.source is None]

    def read_picture(self):
        return as_picture(msgspec.json.encode(document_of(self.cup.event)))

    def read_lineups(self):
        """After a deed that changes who is entered."""
        for entry, team in self.cup.record.roster.items():
            self.account.lineups[entry] = tuple(player.pk for player in team.players)

    def attempt(self, deed):
        """Says whether the deed was done."""
        self.tick()
        is_done = False
        try:
            deed(self)
            is_done = True
        except NothingToChoose:
            pass
        except Refusal as refusal:
            self.findings.tell(f"    refused: {refusal.code}")
        if len(self.findings.story) > self._lines_seen:
            self.look()
        self.findings.tally[deed.__name__] += is_done
        return is_done

    def work(self):
        """As the workers do: the driver runs only if something has made the event due."""
        for departure in Departure.objects.order_by("pk"):
            accounts.settle_departure(departure.pk, DEPARTURE_LISTENERS)
        while True:
            settle_results(Result.objects.all(), RESULT_LISTENERS)
            advance_if_due(self.cup.id)
            if not Result.objects.exclude(due_at=None).exists():
                return rate_all()

    def catch_up(self):
        if not self.is_caught_up:
            self.work()
            self.look()
            properties.check_standings(self.account, self.findings)
            self.is_caught_up = True

    def wait(self, ms=MINUTE_MS):
        self.findings.tell(f"{ms} ms pass")
        self.time.run(ms)

    def tick(self):
        """No two deeds happen in the same millisecond."""
        self.time.jump(1)
        if (due_at := self.cup.event.due_at) and due_at <= clock.now():
            self.is_caught_up = False

    # The properties

    def look(self, *, is_restored=False):
        before, picture, self.is_caught_up = self.picture, self.read_picture(), False
        if any(entrant.id not in self.account.lineups for entrant in picture.entrants):
            self.read_lineups()
        self.account.see(picture, is_restored=is_restored)
        properties.check_draws(self.account, self.findings)
        for stage in picture.stages:
            drawn = [one for one in stage.tables if (stage.number, one.key) in self.account.fresh]
            if drawn:
                sides = {one.key: [side.entrant for side in one.sides] for one in drawn}
                self.findings.tell(f"    stage {stage.number} draws {sides}")
        if before and before.event.status != picture.event.status:
            self.findings.tell(f"    the event is {picture.event.status}")
        self._lines_seen = len(self.findings.story)

    def ratings(self):
        return {one.player_id: round(one.mu, 6) for one in Rating.objects.exclude(matches=0)}

    def trophies(self):
        return dict(Trophy.objects.filter(key=self.cup.id).values_list("player", "rank"))

    def given_up_seats(self):
        """Of those who are here, and should be able to play."""
        here = {
            p.id for one in self.picture.entrants if one.status == "present" for p in one.players
        }
        seats = Seat.objects.filter(match__ended_at=None, has_left=True, player__in=here)
        return set(seats.values_list("player", flat=True))

    def check_seats(self):
        live = Seat.objects.filter(match__ended_at=None, has_left=False)
        seated = Counter(live.values_list("player", flat=True))
        twice = [player for player, seats in seated.items() if seats > 1]
        self.findings.check(Property.PROGRESS, not twice, "Players {} have two seats.", twice)

    def check_everything(self):
        self.catch_up()
        Outlets(self.cup, self.account, self.findings, self.lots).check()
        self._check_statuses()
        self._check_sitters()
        self._check_trophies()

    def check_verify(self):
        recount_all()
        self.findings.check_equal(Property.VERIFY, "It finds", differences(), [])

    def _check_statuses(self):
        account = self.account
        gone = {
            entrant: "disqualified" if entrant in account.disqualified else "withdrawn"
            for entrant in account.gone & account.status.keys()
        }
        shown = {one: s for one, s in account.status.items() if s not in ("present", "away")}
        self.findings.check_equal(Property.AGREEMENT, "Who has left", shown, gone)

    def _check_sitters(self):
        rated = {match.id: set() for match in self.matches()}
        for match_id, player in LedgerRow.objects.values_list("match", "player"):
            why = "Player {} is rated for a match that has been set aside."
            self.findings.check(Property.SEATS, match_id in rated, why, player)
            rated.get(match_id, set()).add(player)
        for _, table, match in matches_in(self.picture):
            sitting = self.account.sittings[match.id]
            named = {
                side.entrant: tuple(player.id for player in side.players) for side in match.sides
            }
            self.findings.check_equal(Property.SEATS, f"At {table.key}", named, sitting.sitters)
            came = {
                player
                for entrant, players in sitting.sitters.items()
                for player in players
                if match.source != "void" and sitting.presence(entrant) >= Presence.UNKNOWN
            }
            why = "At {}, players {} are rated, but only {} played."
            holds = rated[match.id] <= came
            self.findings.check(Property.SEATS, holds, why, table.key, rated[match.id], came)

    def _check_trophies(self):
        ranks = {entrant.id: entrant.rank for entrant in self.picture.entrants}
        sittings = (self.account.sittings[match.id] for match in self.matches())
        came = {
            (player, entry)
            for sitting in sittings
            for entry, players in sitting.sitters.items()
            for player in players
            if sitting.presence(entry) >= Presence.UNKNOWN
        }
        for player, rank in self.trophies().items():
            # Someone who was replaced may have joined again, and then has the better of the two.
            theirs = [entry for one, entry in came if one == player]
            why = "Player {} has a trophy, and came to no table."
            self.findings.check(Property.SEATS, theirs, why, player)
            entry = min(theirs, key=lambda one: (ranks.get(one) != rank, one), default=None)
            why = "{} has a trophy for place {}, and the rank {}."
            holds = self.picture.event.status == "finished" and ranks.get(entry) == rank
            self.findings.check(Property.AGREEMENT, holds, why, entry, rank, ranks.get(entry))
            holds = entry in ranks and properties.may_win(self.account, entry)
            self.findings.check(Property.TIERS, holds, "{} has a trophy.", entry)


def _number_entries_from_one():
    """So that a failure names entrants in the same way each time. It is rolled back too."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_get_serial_sequence(%s, 'id')", [Entry._meta.db_table])
        cursor.execute(f"ALTER SEQUENCE {cursor.fetchone()[0]} RESTART")
