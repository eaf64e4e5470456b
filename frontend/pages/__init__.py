"""The views of the site, one module to a subject."""
