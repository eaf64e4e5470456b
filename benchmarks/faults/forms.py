"""The sizes in which the fault test runs."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Form:
    people: int
    bots: int
    swiss_rounds: int
    """They must outlast the faults, however slow the machine."""
    round_cap_s: int | None
    clock_rate: float
    calm_s: float
    """Of play before each fault."""
    stop_s: float
    freeze_s: float
    crash_s: float
    """How long a crashed PostgreSQL or Redis stays away."""
    cut_s: float
    """How long the players' router stays cut."""
    is_thorough: bool
    """Holds the site to speeds, kills a worker of every queue, and verifies after each fault."""


LONG = Form(
    people=48,
    bots=16,
    swiss_rounds=12,
    round_cap_s=120,
    clock_rate=1,
    calm_s=8,
    stop_s=90,
    freeze_s=20,
    crash_s=20,
    cut_s=180,
    is_thorough=True,
)
# With one bot, a person can end every match. So no fault can come too late, on any machine.
SHORT = Form(
    people=23,
    bots=1,
    swiss_rounds=1,
    round_cap_s=None,
    clock_rate=2,
    calm_s=0,
    stop_s=3.5,
    freeze_s=3,
    crash_s=0.5,
    cut_s=20,
    is_thorough=False,
)
