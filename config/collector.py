"""Keeps Python's cycle collector from costing more than the work that it cleans up after."""

import gc

YOUNG_OBJECTS = 20_000
"""At the default of 700, reading a large event sets off several collections of everything."""


def calm_collector(**_signal: object) -> None:
    """Call it once the program is loaded. That lasts to the end, and need not be walked again."""
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
