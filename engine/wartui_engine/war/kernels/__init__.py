"""The two places where War is played: the rulebook, and the lanes.

`rulebook`, `referee`, `dealer` and what they import are plain Python without numba, so one game
can be watched the moment the app opens. `compiled` teaches numba the same functions, and `lanes`
builds on them to play many games at once.
"""
