"""Peer Pressure: who can force a win and why, the odds otherwise, and the golden-ratio theorem.

The public names are listed in `__init__.pyi`, and each is imported on first use. No position of up
to 10 cards needs NumPy or numba.
"""

import lazy_loader

from wartui_engine.wording import short_percent as percent

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__all__ += ["percent"]
