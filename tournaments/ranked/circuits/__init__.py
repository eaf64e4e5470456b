"""Circuits: events of one organization that add up to a table."""
