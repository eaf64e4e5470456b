"""What pages, the API and actions read of an event. Only its derived view is written here."""
