"""Events, and everything in them."""
