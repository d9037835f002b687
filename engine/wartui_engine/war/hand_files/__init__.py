"""Hands and decks from files, in the layouts that people really save.

One rule holds throughout: a number is dropped only where something shows it to be a label, an
index or a count, and where the signs point both ways the file is refused.

Every layout comes down to `lists` of cards. `reading` hands a file to `json_shapes`, or cuts it
into `lines` for `text`. Either may find `tables` in it, which in text are known by their `headers`.
`counts` takes the numbers that are no cards out of the lists.
"""
