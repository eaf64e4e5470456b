"""The ranked queue: tickets, the matcher, ready checks and cooldowns."""
