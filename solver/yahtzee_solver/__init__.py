"""Exact solitaire Yahtzee: the best move in any position, under any house rules.

>>> import yahtzee_solver as ys
>>> ys.best_action(ys.State(), [1, 1, 6, 6, 6])
Keep(dice=(6, 6, 6))
"""

import lazy_loader

__version__ = "1.3.0"

# __init__.pyi lists the public names. Each is imported on first use, so a look-up starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
