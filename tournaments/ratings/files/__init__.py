"""Results from a file, for judging the fit on games other than the site's. Nothing needs Django."""
