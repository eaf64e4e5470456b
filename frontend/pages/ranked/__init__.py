"""The queue, seasons, ladders, circuits, leaderboards and each player's record."""
