"""The card game Peer Pressure."""
