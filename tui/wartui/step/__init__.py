"""The Step pane."""
