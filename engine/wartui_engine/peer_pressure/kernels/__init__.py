"""The inner loops of Peer Pressure, on positions packed into integers.

Most modules here are plain Python, in the subset that numba compiles. Small positions run them as
they stand, so they wait for no compiler, and `simplex` then works in exact fractions. `compiler`
introduces them to numba, and each `compiled_*` module compiles its entry points when imported.
"""
