"""How long an offence keeps a player out of the queue. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

FORGIVEN_AFTER = timedelta(days=7)
MINUTES_FOR_A_MATCH = (5, 15, 60, 240, 1440)
MINUTES_FOR_A_CHECK = (1, 2, 5, 15, 30)
"""A missed ready check costs the others seconds and not a match, so it is counted apart."""
MATTERS_FOR = FORGIVEN_AFTER + timedelta(minutes=max(MINUTES_FOR_A_MATCH))


class Fault(StrEnum):
    LEFT = "left"
    NO_SHOW = "no_show"
    MISSED_CHECK = "missed_check"

    @property
    def minutes(self) -> tuple[int, ...]:
        return MINUTES_FOR_A_CHECK if self is Fault.MISSED_CHECK else MINUTES_FOR_A_MATCH


_WORDS = {
    Fault.LEFT: "You left a ranked match before its end",
    Fault.NO_SHOW: "You did not come to a ranked match",
    Fault.MISSED_CHECK: "You did not answer a ready check",
}


@dataclass(frozen=True, slots=True)
class Offence:
    fault: Fault
    at: datetime
    match_id: str | None = None


@dataclass(frozen=True, slots=True)
class Cooldown:
    offence: Offence
    count: int
    """Of offences like it within `FORGIVEN_AFTER`, itself included."""

    @property
    def until(self) -> datetime:
        steps = self.offence.fault.minutes
        return self.offence.at + timedelta(minutes=steps[min(self.count, len(steps)) - 1])

    @property
    def reason(self) -> str:
        return _WORDS[self.offence.fault]


def cooldown_at(now: datetime, offences: Sequence[Offence]) -> Cooldown | None:
    """The one that lasts longest, of those that are not over."""

    def count(offence: Offence) -> int:
        alike = (one for one in offences if one.fault.minutes == offence.fault.minutes)
        return sum(offence.at - FORGIVEN_AFTER < one.at <= offence.at for one in alike)

    earned = (Cooldown(offence, count(offence)) for offence in offences)
    return max((one for one in earned if one.until > now), key=lambda one: one.until, default=None)
