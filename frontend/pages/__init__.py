"""The views of the site, one package to a subject."""
