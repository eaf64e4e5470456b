"""Who owns events, and who belongs to it in which role."""
