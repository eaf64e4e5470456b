"""The pages of events: finding one, following it, and organizing it."""
