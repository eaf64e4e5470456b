"""Names that a moderator has replaced. Neither they nor their look-alikes can be typed again."""

from collections.abc import Iterable

from django.db.models import QuerySet

from games.refusal import Refusal
from tournaments.players.lookalikes import key_numbers
from tournaments.players.models import BarredName, Player, User


def bar_name(player: Player, name: str, *, was_username: bool) -> list[BarredName]:
    """Anyone else who already has the name keeps it."""
    return BarredName.objects.bulk_create(
        BarredName(digest=digest, player=player, was_username=was_username)
        for digest in _digests(name)
    )


def require_not_barred(*names: str) -> None:
    barred = set(_barred(names).values_list("digest", flat=True))
    for name in names if barred else ():
        if not barred.isdisjoint(_digests(name)):
            raise Refusal("bad_name", f"The name {name} is not allowed here. Choose another.")


def accounts_once_named(username: str) -> QuerySet[User]:
    """Someone whose username was replaced may have no address at which to learn the new one."""
    holders = _barred([username]).filter(was_username=True).values("player")
    return User.objects.filter(player__in=holders)


def _barred(names: Iterable[str]) -> QuerySet[BarredName]:
    return BarredName.objects.filter(digest__in=_digests(*names))


def _digests(*names: str) -> list[str]:
    return [str(number) for number in key_numbers(*names)]
