"""The parts of the Play view: the menu, the table and the review."""
