"""Results that people enter or correct, and what follows from a correction."""
