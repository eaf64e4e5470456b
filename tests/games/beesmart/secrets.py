from dataclasses import replace

from games.beesmart.meadow import TILES


def disguise(state, viewer):
    """Another seed, and other tiles and times for every other seat's open claim and lost race."""
    taken = {spot.tile for spot in (*state.bees, *state.claims, *state.losses)}
    spare = (tile for tile in TILES if tile not in taken)
    return replace(
        state,
        setup=replace(state.setup, chance=state.setup.chance.derive("disguise")),
        claims=tuple(
            claim
            if claim.seat == viewer
            else replace(
                claim, tile=next(spare), made_ms=claim.made_ms + 7, closes_ms=claim.closes_ms + 7
            )
            for claim in state.claims
        ),
        losses=tuple(loss for loss in state.losses if loss.seat == viewer),
    )
