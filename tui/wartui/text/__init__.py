"""How figures and results are worded, for the panes and the commands alike."""
