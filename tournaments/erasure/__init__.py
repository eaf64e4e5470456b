"""Takes people out of what is stored: a name that must go, and whatever has expired."""
