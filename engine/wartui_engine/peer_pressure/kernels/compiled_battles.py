"""The table of guaranteed battles, compiled."""

from wartui_engine.peer_pressure.kernels import battles as plain
from wartui_engine.peer_pressure.kernels.compiler import BYTES, INT, WORDS, entry_point

tabulate = entry_point(INT, INT, INT, BYTES, BYTES, WORDS, WORDS)(plain.tabulate)
