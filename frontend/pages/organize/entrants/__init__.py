"""Joining an event by its code, and the tab on which its staff manage who is in it."""
