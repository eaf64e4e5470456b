"""Ranked play: the queue, seasons, challenge ladders and circuits."""
