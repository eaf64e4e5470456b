"""What organizers choose for a ladder, and the bounds of each choice."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import time
from typing import Any

from games.contract import Game
from games.options import serious_options
from games.refusal import Refusal
from tournaments.events.settings.terms import DESCRIPTION_LENGTH, time_zones
from tournaments.ranked.models.ladders import NAME_LENGTH, Ladder

SEATS = 2
BOUNDS = {
    "challenge_range": (1, 100),
    "max_open_challenges": (1, 5),
    "rematch_days": (0, 60),
    "answer_days": (1, 14),
    "play_days": (2, 60),
    "vacation_days": (0, 120),
    "no_show_minutes": (2, 60),
}


@dataclass(frozen=True, slots=True)
class Terms:
    """`Ladder` describes the fields."""

    name: str
    description: str = ""
    options: Mapping[str, object] = field(default_factory=dict)
    admission: str = Ladder.Admission.ANYONE.value
    challenge_range: int = 3
    max_open_challenges: int = 1
    rematch_days: int = 3
    answer_days: int = 3
    play_days: int = 10
    vacation_days: int = 28
    no_show_minutes: int = 15
    default_time: time = time(19)
    time_zone: str = "UTC"


def settle_terms(game: Game[Any], given: Terms) -> dict[str, Any]:
    """The ladder's fields, or a refusal whose code is "bad_" and the name of the field."""
    name = " ".join(given.name.replace("\0", "").split())
    description = given.description.replace("\0", "").strip()
    if not 0 < len(name) <= NAME_LENGTH:
        raise Refusal("bad_name", f"Give the ladder a name of up to {NAME_LENGTH} characters.")
    if len(description) > DESCRIPTION_LENGTH:
        raise Refusal("bad_description", f"Keep it to {DESCRIPTION_LENGTH} characters.")
    for term, (least, most) in BOUNDS.items():
        if not least <= getattr(given, term) <= most:
            raise Refusal(f"bad_{term}", f"Choose a number from {least} to {most}.")
    if given.play_days <= given.answer_days:
        raise Refusal("bad_play_days", "Allow more days to play than to answer.")
    if given.admission not in Ladder.Admission.values:
        raise Refusal("bad_admission", "Choose who may join.")
    if given.time_zone not in time_zones():
        raise Refusal("bad_time_zone", "Choose a time zone, such as Europe/Lisbon.")
    options = game.settle_options(SEATS, {**serious_options(game.options), **given.options})
    return asdict(replace(given, name=name, description=description, options=options))
