"""Many games: playing them in batches, tallying them, and knowing when to stop."""
