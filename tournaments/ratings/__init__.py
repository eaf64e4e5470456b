"""Ratings: a pure formula, the ledger that applies it in a fixed order, and what pages read."""
