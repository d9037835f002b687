"""The views of Simulate."""
