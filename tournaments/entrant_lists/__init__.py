"""Reads lists of entrants as people paste and save them: bytes to text, to rows, to entrants."""
