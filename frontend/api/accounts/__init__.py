"""The caller, and their tokens, bots and notices."""
