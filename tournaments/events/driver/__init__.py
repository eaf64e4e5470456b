"""Takes an event from its start to its podium unattended."""
