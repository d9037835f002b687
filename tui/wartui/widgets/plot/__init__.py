"""Charts: what one shows, and drawing it in characters or as a picture."""
