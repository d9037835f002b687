"""One game of War, card by card: its rounds, its positions, the chances, and transcripts."""
