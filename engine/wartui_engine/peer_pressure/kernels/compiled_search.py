"""The boolean search, compiled."""

from wartui_engine.peer_pressure.kernels import search as plain
from wartui_engine.peer_pressure.kernels.compiler import INT, WORDS, entry_point

search = entry_point(INT, INT, WORDS, WORDS, WORDS, WORDS, WORDS, WORDS)(plain.search)
