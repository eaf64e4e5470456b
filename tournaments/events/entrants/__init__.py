"""Who is in an event, and each way of getting in or out."""
