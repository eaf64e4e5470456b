"""What an organizer chooses for an event."""
