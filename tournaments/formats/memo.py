"""Keeps what is costly to derive from a stage's facts, which never change."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from tournaments.formats.facts import Stage

T = TypeVar("T")


def once_per_stage(derive: Callable[[Stage], T]) -> Callable[[Stage], T]:
    name = f"{derive.__module__}.{derive.__name__}"

    @wraps(derive)
    def recall(stage: Stage) -> T:
        if name not in stage.worked_out:
            stage.worked_out[name] = derive(stage)
        value: T = stage.worked_out[name]
        return value

    return recall
