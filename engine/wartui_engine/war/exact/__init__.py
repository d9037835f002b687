"""Odds with no sampling error, for small decks."""
