"""What people do to an event. Each action checks its right, and takes the event's lock."""
