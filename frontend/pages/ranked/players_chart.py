"""The geometry of a rating chart: a step for each match, inside its band of uncertainty."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from tournaments.ratings.models import LedgerRow

# Inside the view box of players/chart.html, with room for the scale on the left.
LEFT, RIGHT, TOP, BOTTOM = 38, 314, 8, 122
MOST_GRID_GAPS = 4


@dataclass(frozen=True, slots=True)
class Chart:
    line: str
    band: str
    end: tuple[float, float]
    grid: list[tuple[int, float]]
    """A rating and its height."""
    first: int
    last: int
    matches: int
    since: datetime
    until: datetime


def draw_chart(rows: Sequence[LedgerRow]) -> Chart:
    """From the rating before the first of these rows to the one after the last."""
    # Two points a match, so that an absence shows as a step in the band.
    points = [p for row in rows for p in ((row.mu_before, row.sigma_before), (row.mu, row.sigma))]
    low = min(mu - sigma for mu, sigma in points)
    high = max(mu + sigma for mu, sigma in points)

    def height(rating: float) -> float:
        return round(BOTTOM - (rating - low) / (high - low) * (BOTTOM - TOP), 1)

    def trace(ratings: Iterable[float]) -> list[str]:
        gap = (RIGHT - LEFT) / len(rows)
        return [f"{LEFT + n // 2 * gap:.1f},{height(one)}" for n, one in enumerate(ratings, 1)]

    upper = trace(mu + sigma for mu, sigma in points)
    lower = trace(mu - sigma for mu, sigma in points)
    step = 50 * math.ceil((high - low) / MOST_GRID_GAPS / 50)
    marks = range(math.ceil(low / step) * step, math.floor(high) + 1, step)
    return Chart(
        line=" ".join(trace(mu for mu, _ in points)),
        band=" ".join(upper + lower[::-1]),
        end=(RIGHT, height(rows[-1].mu)),
        grid=[(mark, height(mark)) for mark in marks],
        first=round(rows[0].mu_before),
        last=round(rows[-1].mu),
        matches=len(rows),
        since=rows[0].played_at,
        until=rows[-1].played_at,
    )
