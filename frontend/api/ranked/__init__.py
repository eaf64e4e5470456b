"""The queue, seasons, challenge ladders and circuits."""
