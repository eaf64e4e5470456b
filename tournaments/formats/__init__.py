"""Pairing and scoring, as pure functions of stored facts. Start with `contract`."""
