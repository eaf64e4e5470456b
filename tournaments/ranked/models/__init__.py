from tournaments.ranked.models.circuits import Circuit, CircuitEvent
from tournaments.ranked.models.ladders import (
    Challenge,
    Ladder,
    LadderInvitation,
    Move,
    Rung,
    Vacation,
)
from tournaments.ranked.models.queue import (
    MissedCheck,
    QueueMatch,
    RankedHour,
    ReadyCheck,
    Ticket,
    UsedTicket,
)
from tournaments.ranked.models.seasons import Season, SeasonArrival, SeasonStanding

__all__ = [
    "Challenge",
    "Circuit",
    "CircuitEvent",
    "Ladder",
    "LadderInvitation",
    "MissedCheck",
    "Move",
    "QueueMatch",
    "RankedHour",
    "ReadyCheck",
    "Rung",
    "Season",
    "SeasonArrival",
    "SeasonStanding",
    "Ticket",
    "UsedTicket",
    "Vacation",
]
