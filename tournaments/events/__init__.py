"""Events: who has entered, what was drawn, and all that people do and read there."""
