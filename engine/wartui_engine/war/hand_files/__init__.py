"""Hands and decks from files, in the layouts that people really save."""
