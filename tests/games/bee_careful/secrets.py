"""The seed is the only secret: the order of the deck is not in the state, but drawn from it."""

from dataclasses import replace


def disguise(state, viewer):
    chance = state.setup.chance.derive("disguise")
    return replace(state, setup=replace(state.setup, chance=chance))
