"""The real terminal: its signals, what is sent to it, and keys that arrive together."""
