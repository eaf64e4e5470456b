"""Compares the schedules with the best known: `python -m tests.tournaments.formats.golfers`."""

import csv
import sys
from itertools import combinations
from pathlib import Path

from tournaments.formats.schedule import schedule

_TABLE = Path(__file__).parents[4] / "shared/data/social_golfer.csv"
BEST_KNOWN = [
    (int(row["players"]), int(row["table_size"]), int(row["optimal_rounds"]))
    for row in csv.DictReader(_TABLE.read_text().splitlines() if _TABLE.exists() else [])
]


def repeats(players, size, rounds):
    tables = [table for tables in schedule(players, size, rounds) for table in tables]
    meetings = [pair for table in tables for pair in combinations(sorted(table), 2)]
    return len(meetings) - len(set(meetings))


if __name__ == "__main__":
    if not BEST_KNOWN:
        sys.exit(f"Put the best known schedules in {_TABLE}, as players,table_size,optimal_rounds.")
    print("players size best_rounds our_rounds repeats_at_best")
    for players, size, best in BEST_KNOWN:
        ours = next(rounds for rounds in range(best, 0, -1) if not repeats(players, size, rounds))
        print(players, size, best, ours, repeats(players, size, best))
