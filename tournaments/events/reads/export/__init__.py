"""An event's public results as data, and as files."""
