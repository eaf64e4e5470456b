"""Accounts, guests, bot accounts, the identities of house bots, and tokens."""
