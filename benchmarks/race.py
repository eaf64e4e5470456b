"""Measures whether ping decides BeeSmart's race for a tile: python -m benchmarks.race

Two scripted players with the same reaction times (normal, 800 ms, deviation 100 ms) go for one
tile in every round, one through a round trip of 20 ms and one of 150 ms. Each should win 45% to
55% of the tiles. For the figure without compensation neither answers a ping, so neither is
credited with any lag. Across two web processes the two players are always on different ones.
"""

import argparse
import asyncio
import json
import math
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import asdict, dataclass
from random import Random
from typing import Any

import httpx

from benchmarks.delay_proxy import LOOPBACK, delay_proxy
from benchmarks.racer import PATIENCE_S, Attempt, Racer
from benchmarks.scratch_site import scratch_site
from config.commands import whole_number

NEAR_MS = 20
FAR_MS = 150
ROUND_S = 8
"""About how long a round takes. Tables start spread over it, so that they do not roll together."""

Contest = tuple[Attempt, Attempt]
"""The near player's attempt, then the far player's."""


@dataclass(frozen=True, slots=True)
class Figures:
    web_processes: int
    compensated: bool
    contested_tiles: int
    near_win_share: float
    far_win_share: float
    margin: float
    """Half the width of either share's 95% confidence interval."""
    quicker_win_share: float
    """How often the tile went to the player who really reacted first."""


def summarize(contests: Sequence[Contest], web_processes: int, compensated: bool) -> Figures:
    total = len(contests)
    far_share = sum(far.won for _, far in contests) / total
    quicker_wins = sum(min(pair, key=lambda attempt: attempt.reaction_ms).won for pair in contests)
    return Figures(
        web_processes=web_processes,
        compensated=compensated,
        contested_tiles=total,
        near_win_share=round(sum(near.won for near, _ in contests) / total, 4),
        far_win_share=round(far_share, 4),
        margin=round(1.96 * math.sqrt(far_share * (1 - far_share) / total), 4),
        quicker_win_share=round(quicker_wins / total, 4),
    )


async def measure(
    ports: Sequence[int], compensated: bool, tables: int, rounds: int, seed: str
) -> Figures:
    async with AsyncExitStack() as stack:
        near_ports = [await stack.enter_async_context(delay_proxy(p, NEAR_MS)) for p in ports]
        far_ports = [await stack.enter_async_context(delay_proxy(p, FAR_MS)) for p in ports]
        api = await stack.enter_async_context(
            httpx.AsyncClient(
                base_url=f"http://{LOOPBACK}:{ports[0]}/api/v1/",
                timeout=PATIENCE_S,
                trust_env=False,
            )
        )

        async def recruit(name: str, port: int) -> Racer:
            guest = await _post(api, "guests/", body={"name": name})
            luck = Random(f"{seed}/{len(ports)}/{compensated}/{name}")
            return Racer(guest["token"], port, compensated, luck)

        async def run_table(number: int) -> list[Contest]:
            await asyncio.sleep(ROUND_S * number / tables)
            near = await recruit(f"Near {number}", near_ports[number % len(ports)])
            far = await recruit(f"Far {number}", far_ports[(number + 1) % len(ports)])
            while len(near.attempts) < rounds:
                await _play_match(api, near, far, rounds)
            return list(zip(near.attempts, far.attempts, strict=True))

        played = await asyncio.gather(*(run_table(number) for number in range(tables)))
    return summarize([contest for table in played for contest in table], len(ports), compensated)


async def _play_match(api: httpx.AsyncClient, near: Racer, far: Racer, rounds: int) -> None:
    match = await _post(api, "matches/", near.token, {"game": "beesmart", "seats": ["me", "open"]})
    await _post(api, f"matches/{match['id']}/join/", far.token)
    await asyncio.gather(near.play(match["id"], rounds), far.play(match["id"], rounds))


async def _post(api: httpx.AsyncClient, path: str, token: str = "", body: object = None) -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return (await api.post(path, json=body, headers=headers)).raise_for_status().json()


def _describe(run: Figures) -> str:
    return (
        f"{run.web_processes} web, {'with' if run.compensated else 'without'} compensation: "
        f"{NEAR_MS} ms won {run.near_win_share:.1%} and {FAR_MS} ms {run.far_win_share:.1%} "
        f"(± {run.margin:.1%}) of {run.contested_tiles:,} tiles; "
        f"the quicker player won {run.quicker_win_share:.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--tiles", type=whole_number(1, 100_000), default=2000, help="in each run (default: 2000)"
    )
    parser.add_argument(
        "--tables", type=whole_number(1, 1000), default=150, help="matches at once (default: 150)"
    )
    parser.add_argument(
        "--web", type=int, choices=(1, 2), help="only this many web processes (default: both)"
    )
    parser.add_argument("--seed", default="race", help="for the reaction times")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    given = parser.parse_args()

    tables = min(given.tables, given.tiles)
    rounds = math.ceil(given.tiles / tables)
    runs = []
    for web_processes in [given.web] if given.web else [1, 2]:
        with scratch_site(web_processes) as site:
            for compensated in (True, False):
                race = measure(site.ports, compensated, tables, rounds, given.seed)
                runs.append(asyncio.run(race))
                if not given.json:
                    print(_describe(runs[-1]), flush=True)
    if given.json:
        terms = {"near_ms": NEAR_MS, "far_ms": FAR_MS, "tables": tables, "seed": given.seed}
        print(json.dumps({**terms, "runs": [asdict(run) for run in runs]}))


if __name__ == "__main__":
    main()
