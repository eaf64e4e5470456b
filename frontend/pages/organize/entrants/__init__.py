"""The tab on which an event's staff manage who is in it, and each entrant's own page there."""
