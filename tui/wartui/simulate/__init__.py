"""The Simulate pane."""
