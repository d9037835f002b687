"""The widgets that the panes share. Import each from its own module."""
