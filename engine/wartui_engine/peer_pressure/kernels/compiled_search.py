"""The boolean search, compiled."""

from . import search as plain
from .compiler import INT, WORDS, entry_point

search = entry_point(INT, INT, WORDS, WORDS, WORDS, WORDS, WORDS, WORDS)(plain.search)
