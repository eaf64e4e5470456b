"""Bee-Careful: a race of bees round an infinity loop through Lisbon."""

from games.bee_careful.game import BeeCareful

VERSIONS = (BeeCareful(),)
