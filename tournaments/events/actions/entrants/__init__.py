"""Each way of getting into an event, or out of it."""
