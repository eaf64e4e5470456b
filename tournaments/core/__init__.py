"""What every part stands on: the clock, due work, nudges, broadcasts, limits and the cache."""
