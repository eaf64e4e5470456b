"""iCalendar files, which pages and the API both give out."""
