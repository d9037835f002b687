"""The Solve pane."""
