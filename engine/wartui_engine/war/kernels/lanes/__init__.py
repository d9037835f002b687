"""The lanes: 64 two-player games at once. Start with `sweep`."""
