"""Leaderboards, as pages and in the API, on a site of 1,000 players and on one of 100,000."""

from typing import Any, NamedTuple

from benchmarks.comparison import interleave
from benchmarks.cost import both_in_words, in_ms, load, times
from benchmarks.scratch_django import scratch_django

FEW, MANY = 1000, 100_000


class Request(NamedTuple):
    path: str
    is_signed_in: bool = False
    """As the player who ranks last, whose own rank takes the most counting."""


REQUESTS = {
    "page_first": Request("/leaderboards/beesmart/"),
    "page_deep": Request("/leaderboards/beesmart/?page=19"),
    "page_own_rank": Request("/leaderboards/beesmart/", is_signed_in=True),
    "overall_deep": Request("/leaderboards/overall/?page=19"),
    "overall_own_rank": Request("/leaderboards/overall/", is_signed_in=True),
    "api_first": Request("/api/v1/leaderboards/beesmart/"),
    "api_deep": Request("/api/v1/leaderboards/beesmart/?page=19"),
    "api_overall_deep": Request("/api/v1/leaderboards/overall/?page=19"),
}


def measure() -> dict[str, Any]:
    with scratch_django():
        from benchmarks.leaderboard.rated_site import RatedSite

        sites = {str(size): RatedSite(size) for size in (FEW, MANY)}
        samples = interleave({size: site.time_requests for size, site in sites.items()})
    figures: dict[str, Any] = {"load": load()}
    for name in REQUESTS:
        few, many = ([costs[name] for costs in sampled] for sampled in samples.values())
        figures[name] = {"few_ms": in_ms(few), "many_ms": in_ms(many), "times": times(many, few)}
    return figures


def describe(figures: dict[str, Any]) -> str:
    lines = [f"At a load of {figures['load']}."]
    for name, request in REQUESTS.items():
        lines += [
            f"{request.path}{', for the last player' * request.is_signed_in}:",
            f"  {FEW:,} players, ms: {both_in_words(figures[name]['few_ms'])}",
            f"  {MANY:,} players, ms: {both_in_words(figures[name]['many_ms'])}",
            f"  times as much: {both_in_words(figures[name]['times'], 1)}",
        ]
    return "\n".join(lines)
