"""Organizations and their events: who has entered, what was drawn, and the driver."""
