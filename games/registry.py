"""Finds the games. Each package here lists its rule versions, oldest first, in `VERSIONS`."""

import importlib
import pkgutil
from functools import cache
from typing import Any

import games
from games.contract import Game
from games.refusal import Refusal


@cache
def _versions() -> dict[str, tuple[Game[Any], ...]]:
    found = (
        importlib.import_module(module.name).VERSIONS
        for module in pkgutil.iter_modules(games.__path__, "games.")
        if module.ispkg
    )
    return {versions[0].key: versions for versions in found}


def all_games() -> list[Game[Any]]:
    """The newest rules of every game."""
    return [versions[-1] for versions in _versions().values()]


def get_game(key: str, version: int | None = None) -> Game[Any]:
    """The rules that a stored match names, or the newest."""
    versions = _versions().get(key)
    if versions is None:
        known = ", ".join(_versions())
        raise Refusal("unknown_game", f"There is no game {key!r}. The games are: {known}.")
    if version is None:
        return versions[-1]
    for game in versions:
        if game.version == version:
            return game
    raise LookupError(f"This release does not have version {version} of the rules of {key}.")
