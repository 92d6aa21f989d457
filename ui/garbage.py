"""Collecting Python's garbage only where that is safe, since it holds Qt objects.

Left to itself, Python collects in the middle of any call. On another thread that frees what only the window's thread
may. Inside Qt's `disconnect` it can wait for ever, for a lock that the same call holds.
"""

import gc

from PySide6.QtCore import QAbstractEventDispatcher, QTimer

_OLDEST = 2  # of Python's three generations
_NEVER = 2**30  # as a threshold


def collect_between_events() -> None:
    """From now on, whenever the window is about to wait for the GM. This needs no timer."""
    gc.disable()
    QAbstractEventDispatcher.instance().aboutToBlock.connect(_collect_what_is_due)


def pass_over_the_start(milliseconds: int) -> None:
    """Collect nothing for so long, and never search what was made by then. It is mostly modules, which stay."""
    usual = gc.get_threshold()

    def resume() -> None:
        gc.freeze()
        gc.set_threshold(*usual)

    gc.set_threshold(_NEVER)
    QTimer.singleShot(milliseconds, resume)


def _collect_what_is_due() -> None:
    """As Python would: the oldest generation whose count has passed its threshold, once the youngest has."""
    counts = gc.get_count()
    thresholds = gc.get_threshold()
    if counts[0] > thresholds[0]:
        gc.collect(max(age for age in range(_OLDEST + 1) if counts[age] > thresholds[age]))
