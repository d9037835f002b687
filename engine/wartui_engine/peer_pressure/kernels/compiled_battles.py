"""The table of guaranteed battles, compiled."""

from . import battles as plain
from .compiler import BYTES, INT, WORDS, entry_point

tabulate = entry_point(INT, INT, INT, BYTES, BYTES, WORDS, WORDS)(plain.tabulate)
