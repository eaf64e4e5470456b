"""Trains the network by which Bee-Careful's hard bot and its review judge a lane."""
