"""Hands and decks from files, in the layouts that people really save.

Every layout comes down to lists of cards, which `lists` checks and seats. `text` finds them in
lines, `tables` under a row of column names, and `json_shapes` in JSON. One rule holds throughout:
a number is dropped only where something shows it to be a label, an index or a count, and where the
signs point both ways the file is refused.
"""
