"""Seasons of the ranked queue: points, divisions, decay and the archive."""
