from tournaments.ladders.models.challenges import (
    Challenge,
    Ladder,
    LadderInvitation,
    Move,
    Rung,
    Vacation,
)
from tournaments.ladders.models.circuits import Circuit, CircuitEvent
from tournaments.ladders.models.queue import (
    MissedCheck,
    QueueMatch,
    RankedHour,
    ReadyCheck,
    Ticket,
    UsedTicket,
)
from tournaments.ladders.models.seasons import Season, SeasonArrival, SeasonStanding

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
