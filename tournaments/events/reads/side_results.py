"""A result names seats, and a format knows only sides."""

from collections.abc import Collection

from tournaments.formats import facts
from tournaments.matches.participation import Part, SidePart


def result_for_formats(account: Collection[SidePart[None]], ended_ms: int = 0) -> facts.Result:
    parts = {side.part for side in account}
    has_scores = any(part.has_played for part in parts)
    return facts.Result(
        tuple(side.place for side in account),
        tuple(side.score or 0 for side in account) if has_scores else (),
        void=Part.VOID in parts,
        ended_ms=ended_ms,
        called=Part.NOT_CALLED not in parts,
        left=tuple(at for at, side in enumerate(account) if side.part is Part.FORFEITED),
    )
