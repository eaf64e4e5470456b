"""The driver, which takes an event from its start to its podium unattended."""
