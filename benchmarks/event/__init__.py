"""A whole Swiss event of Bee-Careful: 2,000 socket clients at a human pace, with house bots."""

import argparse
import asyncio
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import psutil
import uvloop

from benchmarks.delay_proxy import LOOPBACK
from benchmarks.event.entrant import Entrant, Notes
from benchmarks.event.report import report
from benchmarks.faults.stored import Stored
from benchmarks.load.table import few_at_once
from benchmarks.scratch_django import use_site
from benchmarks.scratch_site import ScratchSite, scratch_site
from benchmarks.suite import Spoiled
from config.collector import calm_collector
from config.commands import whole_number
from config.process import allow_many_files

PEOPLE = 2_000
PEOPLE_TO_A_BOT = 20
ROUNDS = 3
ROUND_CAP_S = 180
TIMES = {
    "move_ms": "From a move to its acknowledgement",
    "deadline_ms": "From a deadline to a player's seeing its effect",
    "bot_ms": "A bot's move, after the time that it chose",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--people", type=whole_number(20, PEOPLE), default=PEOPLE, help="fewer, for a quick look"
    )
    parser.add_argument(
        "--cap", type=whole_number(120, ROUND_CAP_S), default=ROUND_CAP_S, help="seconds a round"
    )


def measure(people: int, cap: int) -> dict[str, Any]:
    allow_many_files()
    with tempfile.NamedTemporaryFile() as log, scratch_site(1, log=Path(log.name)) as site:
        use_site(site.environment)
        event_id, tokens, start = _set_up(people, cap)
        calm_collector()
        with closing(Stored(site.database_url, event_id)) as stored:
            notes, usage = uvloop.run(_play(site, tokens, start, stored))
            while stored.has_results_to_rate():
                time.sleep(1)
            complaints = [line for line in Path(log.name).read_text().splitlines() if _is_bad(line)]
            if complaints:
                raise Spoiled("\n".join(["The site complained:", *complaints[:20]]))
            return {"people": people, **report(stored, notes), **usage}


def describe(figures: dict[str, Any]) -> str:
    return "\n".join(
        [
            f"{figures['people']:,} people played {figures['matches']:,} matches in"
            f" {figures['seconds']} s. All {figures['moves']:,} acknowledged moves are in the log"
            f" once, and {figures['overtaken']} more came after their turn had passed.",
            *(
                f"{title}, ms: " + ", ".join(f"{key} {ms:,}" for key, ms in figures[name].items())
                for name, title in TIMES.items()
            ),
            *(
                f"From a round's last result: first call {gap['first_call_s']} s,"
                f" every table playing {gap['all_playing_s']} s"
                for gap in figures["gaps"]
            ),
            f"The machine was {figures['cpu_share']:.0%} busy, clients included."
            f" The web process ended at {figures['web_mb']} MB.",
        ]
    )


def _set_up(people: int, cap_s: int) -> tuple[str, list[str], Callable[[], None]]:
    """Gives the event, its people's tokens, and the organizer's button that starts it."""
    from benchmarks import big_event
    from tournaments.events.actions.setup import organizing
    from tournaments.players.tokens import issue_token

    organizer, *entrants = big_event.create_accounts(people + 1, "entrant")
    swiss = {"format": "swiss", "table_size": 2, "rounds": ROUNDS}
    event = big_event.schedule_event(
        organizer, entrants, swiss, round_cap_s=cap_s, no_show_s=cap_s * 2 // 3
    )
    organizing.add_bots(organizer, event.pk, "medium", people // PEOPLE_TO_A_BOT)
    tokens = [issue_token(player) for player in entrants]
    return event.pk, tokens, lambda: organizing.start_event(organizer, event.pk)


async def _play(
    site: ScratchSite, tokens: Sequence[str], start: Callable[[], None], stored: Stored
) -> tuple[Notes, dict[str, float]]:
    notes = Notes()
    url = f"ws://{LOOPBACK}:{site.ports[0]}/ws"
    async with asyncio.TaskGroup() as errands:
        entrants = [Entrant(url, token, notes, errands, n) for n, token in enumerate(tokens)]
        await few_at_once(entrant.arrive() for entrant in entrants)
        began_s = time.monotonic()
        psutil.cpu_percent()
        await asyncio.to_thread(start)
        while await asyncio.to_thread(stored.event_status) != "finished":
            await asyncio.sleep(5)
            print(f"{time.monotonic() - began_s:.0f} s: {len(notes.move_ms):,}", file=sys.stderr)
            if not all(entrant.is_connected for entrant in entrants):
                raise Spoiled("The site closed a player's socket.")
    usage = {
        "seconds": round(time.monotonic() - began_s),
        "cpu_share": round(psutil.cpu_percent() / 100, 2),
        "web_mb": psutil.Process(site.children[0].process.pid).memory_info().rss // 2**20,
    }
    for entrant in entrants:
        entrant.leave()
    return notes, usage


def _is_bad(line: str) -> bool:
    return any(level in line.upper() for level in ("WARNING", "ERROR", "CRITICAL", "TRACEBACK"))
