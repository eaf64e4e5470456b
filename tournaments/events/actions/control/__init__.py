"""What staff do while an event is on."""
