"""Keeps the garbage collector off our libraries and kernels, which stay for good."""

import gc

_YOUNG_OBJECTS = 200_000
_usual_thresholds = gc.get_threshold()


def collect_seldom() -> None:
    """What libraries make as they load is no garbage, yet the collector would keep looking."""
    gc.set_threshold(_YOUNG_OBJECTS)


def keep_what_is_loaded() -> None:
    """It is not even collected at exit, which saves a short command much of its time."""
    gc.freeze()


def collect_as_usual() -> None:
    """A user's code may count on the collector, to free its memory and to flush its files."""
    gc.unfreeze()
    gc.set_threshold(*_usual_thresholds)
