"""The inner loops of Peer Pressure, on positions packed into integers.

`rules`, `simplex` and `indifference` are plain Python, in the subset that numba compiles. Small
positions run them as they stand, so they wait for no compiler, and `simplex` then works in exact
fractions. Each `compiled_*` module compiles its entry points when it is imported.
"""
