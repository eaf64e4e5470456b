"""The rules of every game, as pure code: no Django, no clock and no global randomness."""
