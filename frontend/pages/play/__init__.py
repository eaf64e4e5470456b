"""Finding a table, playing at it, and looking back on the match."""
