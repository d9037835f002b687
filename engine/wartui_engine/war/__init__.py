"""The card game War: set-ups, single games, runs of many, and exact odds.

The public names are listed in `__init__.pyi`. Each is imported on first use, since some need numpy
and the app must paint before that has loaded.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
