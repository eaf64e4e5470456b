"""The platform: players, matches, ratings and events."""
