"""The card game War."""
