"""What every part stands on: the clock, due work, nudges and limits."""
