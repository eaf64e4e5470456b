"""Makes a request take effect once, however often it is sent."""
