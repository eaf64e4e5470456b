"""A form or an API request that is sent twice takes effect once, and gets the same reply."""
