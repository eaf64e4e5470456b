"""The staff's pages for decisions: the preview that each has, its undo, and an event's length."""
