"""Compiling with numba. Importing this takes a quarter of a second, so import it late.

A `kernel` is what Python calls. The functions that it calls in turn stay plain Python, and are made
known to numba by `inlined`, `called` or `hot`. None of those may allocate.
"""

from wartui_engine.compiling.cache import kernel
from wartui_engine.compiling.linking import called, functions_of, hot, inlined, twin_of

__all__ = ["called", "functions_of", "hot", "inlined", "kernel", "twin_of"]
