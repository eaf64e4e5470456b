"""The players of `benchmarks.ladder`, and the workers that serve them, on a simulated clock.

Tickets, the matcher, ready checks, tables, rulings and the ledger are the site's own. Nothing is
played: each result is drawn from the hidden skills, and ruled.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Sequence
from statistics import correlation, median, quantiles
from typing import Any
from unittest.mock import patch

from django.db import connection, transaction
from django.db.models import F, Max, Min

from games.contract import places
from tournaments.core import clock
from tournaments.core.channel_layer import PubSubChannelLayer
from tournaments.core.nudges import TaskSender
from tournaments.matches.models import Result, Seat
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.matches.rulings import rule_result
from tournaments.matches.settling import settle_results
from tournaments.players.models import Player, User
from tournaments.ranked.models import Ticket, UsedTicket
from tournaments.ranked.queue import driver, ready_checks, tickets
from tournaments.ranked.queue.catalogue import Queue, get_queue
from tournaments.ratings import ledger
from tournaments.ratings.models import LedgerRow
from tournaments.ratings.pools import pool_for

SKILL_SPREAD = 200
LUCK_SPREAD = 300
"""Of one performance. Whoever is better by `SKILL_SPREAD` finishes ahead 68% of the time."""
STEP_MS = 10_000
"""Waits are multiples of this. A real site runs the queue every 5 s, and after every change."""
MATCH_MS = (60_000, 120_000)
REST_MS = (0, 30_000)
ANALYZE_AT = {15, 60, 240}
"""Steps. Simulated time outruns the database's own upkeep of its statistics."""


class Crowd:
    def __init__(self, size: int, queue: Queue, seed: int) -> None:
        self.queue = queue
        self.pool = pool_for(queue.game, queue.options)
        self.chance = random.Random(seed)
        self.now_ms = clock.now_ms()
        users = User.objects.bulk_create(User(username=f"player{n}") for n in range(size))
        players = Player.objects.bulk_create(Player(name=one.username, user=one) for one in users)
        self.players = {player.pk: player for player in players}
        self.skills = {player.pk: self.chance.gauss(0, SKILL_SPREAD) for player in players}
        self.played = dict.fromkeys(self.players, 0)
        self.back_at = {one: self._after((0, MATCH_MS[1])) for one in self.players}
        self.tables: dict[str, tuple[int, list[int]]] = {}
        """When each match ends, and its players in seat order."""

    @transaction.atomic
    def step(self) -> None:
        self.now_ms += STEP_MS
        self._finish_matches()
        self._join()
        tickets.note_presence(list(Ticket.objects.values_list("player", flat=True)))
        driver.run_queue()
        self._sit_down()
        # The answers reach the next pass, so a ready check takes a step.
        called = dict(Ticket.objects.exclude(ready_check=None).values_list("player", "ready_check"))
        ready_checks.record_confirmations(list(called), set(called.values()))

    def _after(self, span_ms: tuple[int, int]) -> int:
        return self.now_ms + self.chance.randint(*span_ms)

    def _join(self) -> None:
        rested = [one for one, at in self.back_at.items() if at <= self.now_ms]
        for one in rested:
            del self.back_at[one]
        tickets.issue_tickets(
            [tickets.Application(self.players[one], [self.queue.key]) for one in rested]
        )

    def _sit_down(self) -> None:
        opened = Seat.objects.filter(match__ended_at=None, match__created_at=clock.now())
        seated = defaultdict(list)
        for match_id, player_id in opened.order_by("number").values_list("match", "player"):
            seated[match_id].append(player_id)
        for match_id in sorted(seated, key=lambda one: min(seated[one])):
            self.tables[match_id] = (self._after(MATCH_MS), seated[match_id])

    def _finish_matches(self) -> None:
        ended = [one for one, (at, _) in self.tables.items() if at <= self.now_ms]
        for match_id in ended:
            _, players = self.tables.pop(match_id)
            rule_result(match_id, self._draw_outcome(players), replaces=0)
            for one in sorted(players):
                self.played[one] += 1
                self.back_at[one] = self._after(REST_MS)
        settle_results(Result.objects.all(), [ledger.note_results])
        ledger.rate_arrivals(self.pool.pk)

    def _draw_outcome(self, players: Sequence[int]) -> Outcome:
        form = {one: self.chance.gauss(self.skills[one], LUCK_SPREAD) for one in sorted(players)}
        merits = {
            seat: (round(1000 * sum(form[players[mate - 1]] for mate in side)),)
            for side in self.queue.sides
            for seat in side
        }
        ranked = places([merits[seat] for seat in sorted(merits)])
        return Outcome(Source.REFEREE, ranked, scores=(0,) * len(players))


def simulate(size: int, counts: Sequence[int], queue_key: str, seed: int) -> dict[str, Any]:
    """Everyone plays on until the last of them has had the most matches that `counts` names."""
    crowd = Crowd(size, get_queue(queue_key), seed)
    opened_ms, steps, correlations = crowd.now_ms, 0, {}
    with (
        patch.object(clock.shared, "now_ms", lambda: crowd.now_ms),
        # No worker or page listens here: each step does the work that would be nudged.
        patch.object(TaskSender, "send_task", lambda *_, **__: None),
        patch.object(PubSubChannelLayer, "group_send_nowait", lambda *_, **__: None),
    ):
        for count in sorted(counts):
            while min(crowd.played.values()) < count:
                crowd.step()
                if (steps := steps + 1) in ANALYZE_AT:
                    with connection.cursor() as cursor:
                        cursor.execute("ANALYZE")
            correlations[count] = _rank_correlation(crowd, count)
            print(f"After {count} matches each: {correlations[count]}", file=sys.stderr)
    tables = LedgerRow.objects.values("match").annotate(gap=Max("mu_before") - Min("mu_before"))
    spreads = list(tables.values_list("gap", flat=True))
    return {
        "players": size,
        "queue": queue_key,
        "seed": seed,
        "matches": len(spreads),
        "simulated_hours": round((crowd.now_ms - opened_ms) / 3_600_000, 1),
        "rank_correlation": correlations,
        "wait_s": _waits(),
        "median_rating_spread": round(median(spreads)),
    }


def _rank_correlation(crowd: Crowd, count: int) -> float:
    """Spearman's, of each player's rating as it stood after their own match of that number."""
    ratings = dict(LedgerRow.objects.filter(matches=count).values_list("player", "mu"))
    rated = [ratings[one] for one in crowd.skills]
    return round(correlation(_ranks(rated), _ranks(list(crowd.skills.values()))), 4)


def _ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def _waits() -> dict[str, int]:
    used = UsedTicket.objects.annotate(wait=F("match__created_at") - F("joined_at"))
    waits = [wait.total_seconds() for wait in used.values_list("wait", flat=True)]
    cuts = quantiles(waits, n=100, method="inclusive")
    figures = {"median": cuts[49], "p90": cuts[89], "p99": cuts[98], "max": max(waits)}
    return {name: round(seconds) for name, seconds in figures.items()}
