"""BeeSmart: a race to the flower whose row and column show the rolled colour most often."""

from games.beesmart.game import BeeSmart

VERSIONS = (BeeSmart(),)
