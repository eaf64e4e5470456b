"""Hummingbirds: guess when hidden sand timers have run out, and be on the flower when they do."""

from games.hummingbirds.game import Hummingbirds

VERSIONS = (Hummingbirds(),)
