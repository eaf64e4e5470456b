"""Players' reports, and what the site's moderators do about them."""
