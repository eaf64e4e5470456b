"""How entries are made, named and given places. Whoever writes holds the event's lock."""
