"""The inner loops of Peer Pressure, on positions packed into integers.

`rules`, `lemmas`, `search`, `simplex` and `battles` are plain Python in the subset that numba
compiles. Small positions run them as they stand, so they wait for no compiler, and `simplex` then
works in exact fractions. The `compiled_*` modules compile the same source when they are imported.
"""
