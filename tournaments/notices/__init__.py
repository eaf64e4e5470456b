"""Tells people and pages that something has happened."""
