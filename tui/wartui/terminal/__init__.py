"""The real terminal: its streams and signals, what is sent to it, and keys that arrive together."""
