"""The identities of house bots. Each keeps its level, name and ratings from event to event."""

from collections.abc import Collection
from itertools import count, islice

from games.bots import LEVELS
from games.refusal import Refusal
from tournaments.players.lookalikes import NameSet
from tournaments.players.models import Player
from tournaments.players.names import unnumbered

_NAMES = {
    "random": ("Thistledown", "Tumbleweed", "Burr", "Catkin", "Puffball", "Samara"),
    "easy": ("Daisy", "Clover", "Buttercup", "Poppy", "Pansy", "Primrose", "Violet", "Bluebell"),
    "medium": ("Sage", "Basil", "Fennel", "Rosemary", "Sorrel", "Thyme", "Borage", "Marjoram"),
    "hard": ("Bramble", "Hawthorn", "Nettle", "Juniper", "Foxglove", "Teasel", "Gorse", "Holly"),
}
_ALL_NAMES = NameSet(name for names in _NAMES.values() for name in names)


def _name(level: str, number: int) -> str:
    lap, index = divmod(number, len(_NAMES[level]))
    return f"{_NAMES[level][index]} {lap + 1}" if lap else _NAMES[level][index]


def is_house_name(name: str) -> bool:
    return unnumbered(name) in _ALL_NAMES


def house_bots(level: str, wanted: int, *, besides: Collection[int] = ()) -> list[Player]:
    """Different bots of one level, none with an id in `besides`. A bot can sit at many tables."""
    if level not in LEVELS:
        raise Refusal(
            "unknown_bot", f"There is no bot {level!r}. The bots are: {', '.join(LEVELS)}."
        )
    of_level = Player.objects.filter(bot_level=level)
    taken = set(of_level.filter(pk__in=besides).values_list("name", flat=True))
    free = (name for number in count() if (name := _name(level, number)) not in taken)
    names = list(islice(free, wanted))
    Player.objects.bulk_create(
        [Player(name=name, bot_level=level) for name in names], ignore_conflicts=True
    )
    return list(of_level.filter(name__in=names).order_by("pk"))
