"""Compiling with numba, which is not imported until a kernel is declared.

A `kernel` is what Python calls. The functions that it calls in turn stay plain Python, and are made
known to numba by `inlined` or `called`. None of those may allocate.

A compiler can be wrong on one processor and right on all others. So each set of kernels has a
*check*, a function that imports them and tries them on a few known answers, and is used only once
`load` or `require` has run that check.
"""

from wartui_engine.compiling.declaring import (
    called,
    entry_point,
    functions_of,
    inlined,
    kernel,
    twin_of,
)
from wartui_engine.compiling.loading import CompilerError, is_loaded, load, proven, require

__all__ = [
    "CompilerError",
    "called",
    "entry_point",
    "functions_of",
    "inlined",
    "is_loaded",
    "kernel",
    "load",
    "proven",
    "require",
    "twin_of",
]
