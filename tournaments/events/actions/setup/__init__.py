"""An event's terms, from a preset or a draft to publishing, editing and repeating it."""
